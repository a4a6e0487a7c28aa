"""The public functions."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, Unpack

from sqlmine import output
from sqlmine.api.classes import Baskets, Lattice
from sqlmine.api.shared import EngineKeywords, TableKeywords
from sqlmine.choices import DependencyKind, InputFormat, Layout, Level
from sqlmine.engines.inputs import PathLike
from sqlmine.features import changes as changing
from sqlmine.features import dependencies as functional
from sqlmine.features import job
from sqlmine.features import recommend as recommending
from sqlmine.features.dependencies import violations as violating
from sqlmine.features.job.plan import Library
from sqlmine.features.lattice import building, storage
from sqlmine.keywords import public
from sqlmine.model import Progress, Resources, from_keywords
from sqlmine.output import Result, Target
from sqlmine.pipeline.taxonomy import Taxonomy
from sqlmine.session import Loader
from sqlmine.tuning import USUAL, Tuning

FOR_BASKETS = "describes baskets, and dependencies are those of plain columns."


@public()
def baskets(
    source: object = None,
    *,
    query: str | None = None,
    layout: Layout | None = None,
    basket: str | Sequence[str] | None = None,
    item: str | None = None,
    separator: str | None = None,
    where: str | None = None,
    exclude: Any = None,
    ignore_columns: str | Sequence[str] | None = None,
    missing: Any = None,
    max_basket_size: int | None = None,
    weight: str | None = None,
    group_by: str | None = None,
    value: str | None = None,
    time: str | None = None,
    state: PathLike | None = None,
    min_baskets: int | None = None,
    max_age: float | None = None,
    labels: object = None,
    label_columns: Sequence[str] | None = None,
    bins: int | Mapping[str, int | Sequence[float]] | None = None,
    yes: str | Sequence[str] | None = None,
    as_is: bool = False,
    keep_empty_lines: bool = False,
    header: bool | None = None,
    input_format: InputFormat | None = None,
    delimiter: str | None = None,
    encoding: str | None = None,
    skip_lines: int | None = None,
    skip_last_lines: int | None = None,
    sheet: str | None = None,
    date_format: str | None = None,
    decimal_mark: Literal[".", ","] | None = None,
    fill_down: str | Sequence[str] | None = None,
    column_names: Sequence[str] | None = None,
    con: object = None,
    pull: bool = False,
    memory_limit: str | None = None,
    threads: int | None = None,
    temp_directory: str | None = None,
    scratch: str | None = None,
    timeout: float | None = None,
    progress: Progress | None = None,
    tuning: Tuning = USUAL,
) -> Baskets:
    """Describe baskets, without reading them yet.

    Args:
        source: A table's name (with `con`), a path or glob, a frame, a relation, a list of lists,
            an Arrow dataset, or a Delta or Iceberg table.
        query: A SELECT to read in place of a source.
        layout: How the rows hold baskets. It is inferred where only one reading is plausible.
        basket: The basket's key: one or more columns or SQL expressions.
        item: The column of items, or of lists of them.
        separator: What divides the items within a cell of `item`.
        where: Keep only the rows that meet this SQL condition.
        exclude: Items to leave out. Their baskets still count.
        ignore_columns: Columns to leave out.
        missing: Markers that mean no value, such as NA.
        max_basket_size: Leave out the baskets with more items than this.
        weight: The column that says how many baskets each one stands for.
        group_by: Mine each value of this column or SQL expression on its own.
        value: What a line is worth, in SQL, such as "qty * price".
        time: The column or SQL expression that says when a line was sold.
        state: A file, or a table of the database, that keeps counts between runs, so that `rules`
            and `itemsets` count only the days that have changed. It needs `time`.
        min_baskets: Fail if the source has fewer baskets than this.
        max_age: Fail if the newest line, by `time`, is more than this many days old.
        labels: A table or file of the items' ids and names. In Python, also a frame or a dict.
        label_columns: The two columns of `labels` that hold the id and the name.
        bins: How to cut numeric attributes into ranges: a number of ranges, or for each column a
            number or a list of edges.
        yes: The words that mean that an item is there, in the one-hot layout.
        as_is: Read the source as the options say, even where that looks like a misreading.
        keep_empty_lines: Count a file's empty lines as empty baskets.
        header: Whether a text file or a sheet has a header.
        input_format: The format of a file whose extension does not tell.
        delimiter: What divides the cells of a text file.
        encoding: The encoding of a text file, if it is not UTF-8.
        skip_lines: How many lines to pass over at the top of a file.
        skip_last_lines: How many filled lines to pass over at the end of a CSV file or a sheet.
        sheet: The sheet of a workbook.
        date_format: How a file spells its dates, such as %d/%m/%Y.
        decimal_mark: What a file puts before the decimals of a number, where that is ambiguous.
        fill_down: Columns whose empty cells repeat the cell above, as merged cells do. Only a key
            is carried from one basket to the next.
        column_names: The names of the columns, for a source that has none.
        con: The database: a DuckDB file, a postgresql:// URL or a Spark Connect sc:// URL. With
            `pull`, any URL of SQLAlchemy's. In Python, also an open connection or session.
        pull: Have the database filter the rows and send the needed columns, and count them on the
            client. This needs SELECT alone, and works with any database.
        memory_limit: Spill to disk past this size, such as 4GB.
        threads: How many threads to use.
        temp_directory: The folder that DuckDB spills to.
        scratch: A schema (PostgreSQL, Spark) or a location (Spark) for scratch tables.
            On PostgreSQL, `pg_temp` keeps them temporary.
        timeout: Cancel a call after this many seconds.
        progress: A function that is called with each statement that has run.
        tuning: The sizes at which plans change, for tests. They never change a result.
    """
    return Baskets(Loader.of(locals()))


@public(like=baskets, others=FOR_BASKETS)
def dependencies(
    source: object = None,
    *,
    kind: DependencyKind = "minimal",
    max_error: float = 0,
    columns: str | Sequence[str] | None = None,
    max_length: int | None = None,
    max_results: int = functional.MAX_CANDIDATES,
    **keywords: Unpack[TableKeywords],
) -> Result:
    """The functional dependencies of a table. NULL equals NULL, and no other value.

    Args:
        kind: The minimal dependencies, the keys, or a cover: the fewest that imply all exact ones.
        max_error: The share of the rows that may be removed to make a dependency hold.
        columns: The only columns to look at.
        max_length: The most columns in a determinant.
        max_results: Refuse a search with more candidates than this.
    """
    loader = Loader.of({"source": source, **keywords})
    return functional.dependencies(loader, kind, max_error, columns, max_length, max_results)


@public(like=baskets, others=FOR_BASKETS)
def violations(
    source: object = None,
    *,
    determinant: str | Sequence[str] = (),
    dependent: str | Sequence[str],
    **keywords: Unpack[TableKeywords],
) -> violating.Violations:
    """The rows that break a functional dependency.

    A last column, `remove`, marks the fewest rows without which it holds.

    Args:
        determinant: The columns on which rows agree.
        dependent: The columns on which those rows should then agree too.
    """
    return violating.violations(Loader.of({"source": source, **keywords}), determinant, dependent)


@public(like=Baskets.rescore)
def recommend(
    rules: object,
    carts: object,
    *,
    k: int = 5,
    by: str | None = None,
    taxonomy: object = None,
    parents: object = None,
    level: Level = None,
    into: str | None = None,
    replace: bool = False,
    append: bool = False,
) -> recommending.Recommendations:
    """For each cart, the best items that it lacks, each with the rule that explains it.

    Args:
        rules: A result, a file that one was written to, or a frame with the list columns
            antecedent and consequent. Baskets stand for the rules of their `recommender`.
        carts: Baskets from `sqlmine.baskets`, or the items of one cart.
        k: How many items to recommend for each cart.
        by: A column of the rules to rank them on. By default an earlier rule beats a later one.
    """
    tree, target = Taxonomy.of(taxonomy, parents, level), Target.of(into, replace, append)
    rules = rules.recommender() if isinstance(rules, Baskets) else rules
    source = carts.loader if isinstance(carts, Baskets) else carts
    return recommending.recommend(rules, source, k, by, tree, target)


@public(like=baskets)
def load(
    path: PathLike, *, run: str | int | None = None, **keywords: Unpack[EngineKeywords]
) -> Any:
    """A saved lattice, or a result from the file or the table that it was written to.

    Args:
        path: The file or, with `con`, the table.
        run: One of the runs in a table: its id, or its place, such as -2 for the one before the
            latest. By default it is the latest.
        con: The database of the table, or that in which a lattice's `into` writes.
    """
    resources = from_keywords(Resources, keywords)
    if run is not None or not storage.is_lattice(path):
        return output.load(path, keywords["con"], resources, run)
    return Lattice(building.load(path, keywords["con"], resources, keywords["progress"]))


@public()
def rebuild(basis: Result, residue: Result) -> Lattice:
    """The lattice, and so every rule, from a whole basis of closed sets and its residue.

    Args:
        basis: A proper, non-transitive or structural basis.
        residue: What `Lattice.residue` returned for that basis.
    """
    return Lattice(building.rebuild(basis, residue))


@public()
def changes(result: object, since: object = None, *, con: object = None) -> changing.Changes:
    """The rules or itemsets that entered and left since an earlier run, matched by their keys.

    Args:
        result: A result, or the file or table that it was written to.
        since: The file or table of the earlier run. If there is none yet, everything has entered.
            By default it is the run before the latest in the same table. In Python, also a result.
        con: The database of the tables. In Python, it is by default the one that was mined.
    """
    return changing.changes(result, since, con)


@public(like=baskets)
def run(
    path: PathLike,
    *,
    summary: PathLike | None = None,
    check: bool = False,
    progress: Progress | None = None,
) -> job.JobRun:
    """Run a job file: several named answers from one reading of a source.

    Nothing is written until every answer is computed and every guard has passed. Meanwhile, the
    job file's folder is the working folder of the process.

    Args:
        path: The TOML file.
        summary: The file for the JSON summary, in place of the one that the job names.
        check: Only check the file and its outputs. No baskets are read, and nothing is written.
    """
    library = Library(baskets, Baskets, [recommend, changes])
    return job.run(library, path, summary, check, progress)

"""Times every feature in the library and as a command, on inputs of several sizes.

python benchmarks/features.py                                  DuckDB, at three sizes
python benchmarks/features.py --engine postgres --baskets 10000 100000
python benchmarks/features.py --only 'basis|lattice' --no-command

Each feature runs once at each size. `Growth` is the library's time at the last size over its time
at the one before.
"""

import argparse
import re
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, chdir
from dataclasses import dataclass, field
from pathlib import Path

import duckdb
import engines
import feature_data
from pages import PAGE, measured, publish, table

import sqlmine

SALES = {"source": "sales", "basket": "order_id", "item": "sku"}
SURVEY = {"source": "survey", "layout": "attributes"}
LATTICE = {"source": "survey.lattice"}
SPARSE, DENSE = {"min_support": 0.003}, {"min_support": 0.05}
ALGORITHMS = ("apriori", "apriori-close", "closure", "max-closure", "alt-max-closure")
BASES = ("duquenne-guigues", "proper", "non-transitive", "structural", "min-max")
PUBLISHED = (
    "frequent, sparse",
    "frequent, dense",
    "rules",
    "basis min-max",
    "lattice",
    "all levels",
    "group_by",
    "value",
    "profile",
    "contrast",
    "evaluate",
    "report",
)


@dataclass(frozen=True)
class Feature:
    """Keywords are the command's options too, so one description serves both."""

    name: str
    command: str
    source: dict
    options: dict = field(default_factory=dict)
    output: str = "result.parquet"

    @property
    def reads_a_table(self):
        return self.source["source"] in feature_data.TABLES


def rules(name, source=None, **options):
    return Feature(name, "rules", SALES | (source or {}), SPARSE | options)


def reader(path, **layout):
    return Feature(
        f"read {path}",
        "itemsets",
        {"source": path, **layout},
        {"min_support": 0.003, "max_length": 1},
    )


def features():
    for kind in ("frequent", "closed", "maximal", "generators"):
        yield Feature(f"{kind}, sparse", "itemsets", SALES, SPARSE | {"kind": kind})
        yield Feature(f"{kind}, dense", "itemsets", SURVEY, DENSE | {"kind": kind})
    for name in ALGORITHMS:
        kind = "maximal" if "max" in name else "frequent"
        yield Feature(
            name, "itemsets", SALES, {"min_support": 0.006, "algorithm": name, "kind": kind}
        )
    yield rules("rules")
    for basis in BASES:
        yield Feature(f"basis {basis}", "rules", SURVEY, DENSE | {"basis": basis})
    yield Feature("lattice", "lattice", SURVEY, DENSE, "result.lattice")
    yield Feature("lattice: itemsets", "itemsets", LATTICE)
    yield Feature("lattice: rules", "rules", LATTICE, {"min_confidence": 0.9})
    yield Feature("lattice: basis", "rules", LATTICE, {"basis": "min-max"})
    sides = {"antecedent": ["q0=a", "q1=a"], "consequent": ["q11=a"]}
    yield Feature("lattice: explain", "explain", LATTICE, sides)
    for name, options in {"minimal": {}, "approximate": {"max_error": 0.05}}.items():
        yield Feature(f"dependencies, {name}", "dependencies", {"source": "survey"}, options)
    yield Feature("top by count", "itemsets", SALES, {"top": 100, "min_length": 2})
    yield Feature("automatic threshold", "rules", SALES, {"min_support": "auto"})
    yield rules("top by lift", top=100, by="lift")
    yield rules("containing", containing=["SKU1??"])
    yield rules("consequent", consequent=["SKU1??"])
    yield rules("measures", measures=["conviction", "fisher_adjusted_p"], non_redundant=True)
    yield rules("one level", taxonomy="categories.csv", level=["category"], min_support=0.005)
    yield rules("all levels", taxonomy="categories.csv", min_support=0.006)
    yield rules("group_by", {"group_by": "store"}, min_support=0.01, min_count=10)
    yield rules("value", {"value": "qty * price"})
    yield rules("weight", {"weight": "times"})
    yield rules("where", {"where": "qty > 1"})
    yield rules("labels", {"labels": "names.csv"})
    yield rules("max_basket_size", {"max_basket_size": 15})
    yield rules("into", into="found", replace=True)
    yield Feature("profile", "profile", SALES)
    yield Feature("holding", "holding", SALES, {"items": ["SKU100"]})
    yield Feature(
        "contrast", "contrast", SALES, SPARSE | {"before": "store < 10", "after": "store > 9"}
    )
    yield Feature("rescore", "rescore", SALES, {"rules": "saved.parquet"})
    yield Feature("recommend", "recommend", SALES, {"rules": "saved.parquet"})
    yield Feature("evaluate", "evaluate", SALES, SPARSE)
    yield Feature("report", "report", SALES, SPARSE, "result.html")
    for name in ("sales.csv", "sales.csv.gz", "sales.parquet", "sales.xlsx"):
        yield reader(name, basket="order_id", item="sku")
    for name in ("carts.csv", "carts.jsonl", "carts.dat"):
        yield reader(name, layout="baskets")
    yield reader("flags.csv", layout="onehot")
    yield reader("survey.csv", layout="attributes")
    yield from map(reader, ("survey.arff", "survey.cxt"))
    for extension in ("parquet", "csv", "json", "jsonl", "txt", "xlsx", "pmml", "html"):
        yield Feature(f"write {extension}", "rules", LATTICE, {"top": 0}, f"result.{extension}")


def sized(feature, baskets):
    """A writer gets half as many rules as there are baskets."""
    return feature.options | ({"top": baskets // 2} if "write" in feature.name else {})


def in_library(feature, con, baskets):
    source, options = dict(feature.source), sized(feature, baskets)
    source |= {"con": con} if feature.reads_a_table else {}
    if feature.command == "dependencies":
        return sqlmine.dependencies(**source, **options).write(feature.output)
    if feature.source == LATTICE:
        data = sqlmine.load(source["source"])
    else:
        data = sqlmine.baskets(
            **source, **({"where": options.pop("before")} if "before" in options else {})
        )
    match feature.command:
        case "contrast":
            result = data.contrast(sqlmine.baskets(**source, where=options.pop("after")), **options)
        case "recommend":
            result = sqlmine.recommend(options["rules"], data)
        case "report":
            return data.report(feature.output, **options)
        case "lattice":
            return data.lattice(**options).save(feature.output)
        case method:
            result = getattr(data, method)(**options)
    return result.write(feature.output) if _writes(feature) else None


def as_command(feature, con, baskets):
    keywords = feature.source | sized(feature, baskets)
    words = [feature.command, keywords.pop("source"), "--quiet"]
    words += ["--db", con] * feature.reads_a_table + ["-o", feature.output] * _writes(feature)
    for name, value in keywords.items():
        option = f"--{name.replace('_', '-')}"
        for each in value if isinstance(value, list) else [value] * (value != "auto"):
            words += [option] if each is True else [option, str(each)]
    subprocess.run([sys.executable, "-m", "sqlmine", *words], check=True, stdout=subprocess.DEVNULL)


def _writes(feature):
    return feature.command not in ("explain", "profile") and "into" not in feature.options


def connect(stack, engine):
    """The library's `con` and the command's `--db` for the data in the current folder."""
    if engine == "duckdb":
        return feature_data.DATABASE, feature_data.DATABASE
    with duckdb.connect(feature_data.DATABASE, read_only=True) as con:
        tables = {name: con.table(name).to_arrow_table() for name in feature_data.TABLES}
    con, _ = stack.enter_context(getattr(engines, engine)(tables))
    if engine == "spark":
        return con, None
    return con, f"postgresql://admin:{engines.servers.PASSWORD}@127.0.0.1:{con.info.port}/postgres"


def measure(chosen, folder, baskets, options):
    """Seconds in the library and as a command, for each feature."""
    if not folder.exists():
        folder.mkdir(parents=True)
        feature_data.build(folder, baskets)
    with ExitStack() as stack:
        stack.enter_context(chdir(folder))
        con, url = connect(stack, options.engine)
        in_library(rules("warm-up", min_support=0.5), con, baskets)
        routes = [(in_library, con)] + [(as_command, url)] * bool(url and options.command)
        for feature in chosen:
            seconds = []
            for route, database in routes:
                started = time.perf_counter()
                route(feature, database, baskets)
                seconds.append(time.perf_counter() - started)
            print(baskets, feature.name, *(f"{each:.2f}" for each in seconds), file=sys.stderr)
            yield seconds


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--engine", choices=["duckdb", *engines.ENGINES], default="duckdb")
    parser.add_argument("--baskets", type=int, nargs="+", default=[5_000, 100_000, 1_000_000])
    parser.add_argument("--only", default="", help="a regular expression for the features' names")
    parser.add_argument("--no-command", dest="command", action="store_false")
    parser.add_argument("--folder", type=Path, help="keeps the inputs between runs")
    parser.add_argument("--publish", action="store_true", help="write a selection into the docs")
    options = parser.parse_args()
    if options.publish and (options.engine != "duckdb" or options.only):
        parser.error("--publish needs every feature, on DuckDB")
    chosen = [
        feature
        for feature in features()
        if re.search(options.only, feature.name)
        and (options.engine == "duckdb" or feature.reads_a_table)
    ]
    with tempfile.TemporaryDirectory() as temporary:
        root = (options.folder or Path(temporary)).absolute()
        columns = [list(measure(chosen, root / str(n), n, options)) for n in options.baskets]
    rows = [
        [
            feature.name,
            *(" / ".join(f"{each:.2f}" for each in cell) for cell in cells),
            f"{cells[-1][0] / cells[-2:][0][0]:.1f}x",
        ]
        for feature, *cells in zip(chosen, *columns, strict=True)
    ]
    heading = ["Feature", *(f"{n:,}" for n in options.baskets)]
    print(table([*heading, "Growth"], rows))
    if options.publish:
        selection = [
            [feature.name, *(f"{cell[0]:.2f}" for cell in cells)]
            for feature, *cells in zip(chosen, *columns, strict=True)
            if feature.name in PUBLISHED
        ]
        publish(PAGE, f"{table(heading, selection)}\n\n{measured()}", "features")


if __name__ == "__main__":
    main()

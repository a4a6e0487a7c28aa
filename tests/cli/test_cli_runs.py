"""The command line as a user meets it: in this process, and as a process where that matters."""

import csv
import io
import json
import os
import pty
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import duckdb
import oracle
import pytest
from click.testing import CliRunner

import sqlmine
from sqlmine.cli import main
from sqlmine.cli.messages import as_options
from sqlmine.output import load

DATASETS = Path(__file__).parents[2] / "datasets"
COMMAND = [sys.executable, "-m", "sqlmine"]
FIVE = ["five.csv", "--layout", "baskets", "--min-count", "2"]
FIVE_BASKETS = oracle.parse("ACD BCE ABCE BE ABCE")
SHOP = ["shop.csv", "--basket", "order_id", "--item", "product"]
ENDLESS = "SELECT i // 3 AS b, i % 7 AS i FROM range(1000000000000) AS t (i) WHERE hash(i) = 0"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    for data in DATASETS.glob("*.csv"):
        shutil.copy(data, tmp_path)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def run(*arguments, status=0):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == status, result.stderr
    assert "fault in sqlmine" not in result.stderr
    return result


def on_terminal(*arguments, columns=80):
    """What a terminal of this width shows, without the styles."""
    reader, terminal = pty.openpty()
    environment = {**os.environ, "COLUMNS": str(columns), "TERM": "xterm"}
    process = subprocess.Popen(
        [*COMMAND, *arguments], stdout=terminal, stderr=terminal, env=environment
    )
    os.close(terminal)
    shown = b""
    with open(reader, "rb", buffering=0) as screen:  # noqa: PTH123
        try:
            while chunk := screen.read(4096):
                shown += chunk
        except OSError:  # how Linux tells that the other end has closed
            pass
    process.wait()
    return re.sub(r"\x1b\[\??\d*[mlhKA]", "", shown.decode()).replace("\r", "")


@pytest.mark.parametrize("kind", ["frequent", "closed", "maximal", "generators"])
def test_itemsets_equal_the_oracle(kind):
    rows = json.loads(run("itemsets", *FIVE, "--kind", kind, "--format", "json").stdout)
    found = {tuple(row["items"]): row["count"] for row in rows}
    assert found == oracle.itemsets(FIVE_BASKETS, 2, kind)


def test_a_pipe_gets_every_rule_as_csv_and_the_summary_apart():
    result = run("rules", *FIVE, "--min-confidence", "0.25", "--empty-antecedent")
    found = {
        (tuple(json.loads(left)), tuple(json.loads(right))): tuple(map(int, numbers[:3]))
        for left, right, *numbers in list(csv.reader(io.StringIO(result.stdout)))[1:]
    }
    assert found == oracle.rules(FIVE_BASKETS, 2, 0.25, empty_antecedent=True)
    assert result.stderr.startswith(f"{len(found)} rules from 5 baskets (min count 2)")


@pytest.mark.parametrize(("format", "extra"), [("table", 1), ("jsonl", 0)])
def test_a_pipe_gets_every_row_in_any_format(format, extra):
    result = run("rules", *FIVE, "--format", format, "--quiet")
    assert (len(result.stdout.splitlines()), result.stderr) == (50 + extra, "")


def test_a_terminal_gets_a_table_that_says_what_it_leaves_out():
    shown = on_terminal("rules", *SHOP, "--min-support", "0.02", "--min-confidence", "0.8")
    assert re.search(r"\{firelighters\} +\{charcoal\} +114 +0.0285 +1.0000 +21.8579", shown)
    assert "Not shown: 10 more rows, antecedent_count, consequent_count." in shown
    assert "35 rules from 4,000 baskets" in shown


def test_no_item_drives_the_terminal_or_its_markup(folder):
    (folder / "odd.csv").write_text("\x1b]owned\x07,[bold]x,\x9b2J\n" * 2, encoding="utf-8")
    shown = on_terminal("itemsets", "odd.csv", *FIVE[1:], "--show-sql", columns=200)
    assert "{[bold]x}" in shown
    assert not re.search("[\x1b\x07\x9b]", shown)
    assert "\x1b" not in run("itemsets", "\x1b]0;x.csv", "--min-count", "1", status=1).stderr


def test_a_long_run_shows_progress_on_a_terminal():
    shown = on_terminal(
        "itemsets", "--query", ENDLESS, "--basket=b", "--item=i", "--min-count=1", "--timeout=1.5"
    )
    assert re.search(r"\d s  Loading", shown)


def test_with_no_threshold_one_is_picked_and_told():
    result = run("rules", *SHOP)
    assert len(result.stdout.splitlines()) > 1
    assert "--min-count" in result.stderr


def test_an_empty_result_has_its_header_and_a_hint():
    result = run("itemsets", *FIVE, "--min-support", "0.9")
    assert result.stdout == "items,count,support\n"
    assert "--min-support 0.8" in result.stderr


def test_the_summary_tells_what_was_dropped(folder):
    (folder / "gaps.csv").write_text("basket,item\n1,a\n,b\n,c\n2,a\n")
    arguments = ["gaps.csv", "--basket", "basket", "--item", "item", "--as-is", "--min-count", "1"]
    result = run("itemsets", *arguments, "--summary", "run.json", "--show-sql")
    record = json.loads((folder / "run.json").read_text())
    assert (record["rows"], record["baskets"], sum(record["dropped"].values())) == (1, 2, 2)
    assert all(reason in result.stderr for reason in record["dropped"])
    assert record["steps"]
    assert all(step["sql"] in result.stderr for step in record["steps"])


def test_an_output_file_is_replaced_and_loads_back(folder):
    (folder / "rules.parquet").write_text("old")
    assert run("rules", *FIVE, "-o", "rules.parquet").stdout == ""
    assert oracle.rules_of(load("rules.parquet")) == oracle.rules(FIVE_BASKETS, 2, 0.5)
    run("rules", *FIVE, "-o", "rules.out", "--format", "json")
    assert len(json.loads((folder / "rules.out").read_text())) == 50


@pytest.mark.parametrize(
    ("options", "status", "cause"),
    [
        (["-o", "nowhere/rules.csv"], 1, "no folder 'nowhere'"),
        (["--summary", "nowhere/run.json"], 1, "no folder 'nowhere'"),
        (["--summary", "."], 1, "a folder"),
        (["-o", "rules.doc"], 2, ".parquet"),
        (["-o", "same.json", "--summary", "./same.json"], 2, "same file"),
        (["--into", ""], 2, "empty"),
        (["--summary", "-"], 2, "needs a file"),
        (["--replace"], 2, "--into"),
        (["--into", "found"], 2, "--db"),
        (["--into", "found", "--into-long", "members"], 2, "--db"),
        (["--into", "found", "--replace", "--append"], 2, "--replace or --append"),
        (["--min-support", "5"], 2, "--min-support must be"),
        (["--min-confidence", "80"], 2, "--min-confidence"),
        (["--threads", "0"], 2, "--threads must be"),
        (["--bins", "age=young"], 2, "age=18,65"),
        (["--min-suport", "0.1"], 2, "--min-support"),
        (["--db", "missing.duckdb"], 1, "missing.duckdb"),
    ],
)
def test_a_wrong_call_fails_before_the_work(options, status, cause):
    result = run("rules", *FIVE, "--show-sql", *options, status=status)
    assert result.stderr.startswith("Error: ")
    assert cause in result.stderr
    assert len(result.stderr.splitlines()) <= 2


def test_bad_data_and_limits_exit_with_1(folder):
    assert "nope.csv" in run("rules", "nope.csv", "--min-count", "1", status=1).stderr
    assert "order_id" in run("rules", *SHOP, "--item", "sku", "--min-count", "1", status=1).stderr
    limited = run("itemsets", *FIVE, "--max-results", "3", "-o", "sets.csv", status=1)
    assert "--max-results" in limited.stderr
    assert not (folder / "sets.csv").exists()


@pytest.mark.parametrize(
    "arguments",
    [
        [*SHOP, "-o", "./shop.csv"],
        [*SHOP, "-o", "link.csv"],
        [*SHOP, "--summary", "shop.csv"],
        ["sh*.csv", *SHOP[1:], "-o", "shop.csv"],
        ["--query", "FROM 'sh*.csv'", *SHOP[1:], "-o", "shop.csv"],
    ],
)
def test_a_source_is_never_written_over(arguments, folder):
    (folder / "link.csv").symlink_to("shop.csv")
    assert "is an input" in run("rules", *arguments, "--min-count", "99", status=1).stderr
    assert (folder / "shop.csv").read_bytes() == (DATASETS / "shop.csv").read_bytes()


def test_into_writes_tables_and_spares_existing_ones():
    with duckdb.connect("shop.duckdb") as con:
        con.execute("CREATE TABLE lines AS FROM 'shop.csv'")
    command = ["rules", "lines", "--db", "shop.duckdb", *SHOP[1:], "--min-count", "200"]
    assert run(*command, "--into", "found").stdout == ""
    assert "exists" in run(*command, "--into", "found", status=1).stderr
    shown = json.loads(run(*command, "--into", "found", "--append", "--format", "json").stdout)
    run(*command, "--into", "keyed", "--into-long", "members")
    with duckdb.connect("shop.duckdb") as con:
        counts = "SELECT (SELECT count(*) FROM found), count(DISTINCT rule_id) FROM members"
        assert con.sql(counts).fetchall() == [(2 * len(shown), len(shown))]


def test_a_dry_run_estimates_and_writes_nothing(folder):
    result = run("rules", *FIVE, "--min-confidence", "0.9", "--dry-run", "-o", "rules.csv")
    assert re.search(r"Itemsets +15 ", result.stdout)
    assert "no account of --min-confidence" in result.stderr
    assert not (folder / "rules.csv").exists()
    closed = run("rules", *FIVE, "--basis", "proper", "--dry-run", "--format", "json")
    assert json.loads(closed.stdout)["itemsets"] == len(oracle.itemsets(FIVE_BASKETS, 2, "closed"))


def test_a_saved_lattice_is_a_source():
    run("lattice", *FIVE, "-o", "five.lattice")
    for command in ("itemsets", "rules"):
        assert run(command, "five.lattice").stdout == run(command, *FIVE).stdout
    run("rules", "five.lattice", "--dry-run", status=2)
    assert "is an input" in run("rules", "five.lattice", "--summary=five.lattice", status=1).stderr


def test_generate_streams_the_librarys_rows():
    expected = sqlmine.generate(50, items=20, seed=3).read_all()
    shape = ["--baskets", "50", "--items", "20", "--seed", "3"]
    lines = [f"{row['basket']},{row['item']}" for row in expected.to_pylist()]
    assert run("generate", *shape).stdout.split() == ["basket,item", *lines]
    run("generate", *shape, "-o", "quest.parquet")
    assert duckdb.sql("FROM 'quest.parquet'").to_arrow_table().equals(expected)
    assert "--mean-length" in run("generate", "--mean-length", "0", status=2).stderr


def test_a_closed_pipe_is_no_error():
    with subprocess.Popen(
        [*COMMAND, "generate"], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        assert process.stdout.readline() == b"basket,item\n"
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.parametrize("interruption", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_exits_with_130_and_leaves_no_file(interruption, folder):
    before = set(folder.iterdir())
    arguments = [*SHOP, "--min-count", "1", "--min-confidence", "0", "--show-sql", "-o", "out.csv"]
    with subprocess.Popen(
        [*COMMAND, "rules", *arguments],
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        process.stderr.readline()
        process.send_signal(interruption)
        assert process.stderr.read().endswith("Interrupted.\n")
    assert (process.returncode, set(folder.iterdir())) == (130, before)


def test_a_misplaced_url_does_not_show_its_password():
    result = run("rules", *FIVE, "postgresql://ann:s3cret@localhost/shop", status=2)
    assert "ann:***@localhost" in result.stderr


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        ("Raise min_support=, or max_length.", "Raise --min-support, or --max-length."),
        ('Use layout="baskets" or header=False.', "Use --layout baskets or --no-header."),
        ("Pass replace=True to con=.", "Pass --replace to --db."),
        ("Give fill_down=['a b', 'c'] now.", "Give --fill-down 'a b' --fill-down c now."),
        ("Give bins={'age': 0}, item=None.", "Give --bins age=0, no --item."),
        ('Give basket="o", item="i" now.', "Give --basket o --item i now."),
        (r'Give where="\"i\" > 0".', """Give --where '"i" > 0'."""),
        ("Try min_support=0.5.", "Try --min-support 0.5."),
        ("Try where='qty > 0'.", "Try --where 'qty > 0'."),
        ("The item 'min_count', item=tea, min_count.csv", None),
        ("The file starts:\n  min_count,layout=1", None),
    ],
)
def test_messages_name_options_as_they_are_typed(message, shown):
    assert as_options(message, main.get_command(None, "rules")) == (shown or message)


def test_groceries(shared):
    command = ["rules", shared / "data/analyst/groceries.csv", "--layout", "baskets"]
    command += ["--min-support", "0.001", "--min-confidence", "0.8"]
    assert len(run(*command).stdout.splitlines()) == 1 + 413
    assert len(run(*command, "--max-consequent", "1").stdout.splitlines()) == 1 + 410


def test_online_retail(shared):
    result = run(
        *["rules", shared / "data/analyst/online_retail_by_day/*.csv"],
        *["--basket", "InvoiceNo", "--item", "StockCode", "--where", "Quantity > 0"],
        *["--min-support", "0.005", "--min-confidence", "0.5"],
    )
    assert len(result.stdout.splitlines()) == 1 + 23_772
    assert "23,772 rules from 20,728 baskets" in result.stderr


def test_a_single_cart_has_no_group():
    grouped = ["--min-count", 20, "--group-by", "store"]
    said = run("recommend", *SHOP, *grouped, "--cart", "firelighters", status=2).stderr
    assert "a single cart has no group. Mine them without --group-by" in said


def test_explain_suggests_an_item_for_a_mistyped_one():
    rule = ["--antecedent", "bred", "--consequent", "milk"]
    said = run("explain", *SHOP, "--min-count", 50, *rule).stdout
    assert said.endswith("The item 'bred' is unknown or infrequent. Did you mean 'bread'?\n")


@pytest.mark.slow
def test_rules_may_be_a_table_of_the_database():
    with duckdb.connect("shop.duckdb") as con:
        con.execute("CREATE TABLE lines AS FROM 'shop.csv'")
    db = ["--db", "shop.duckdb"]
    lines = ["lines", *SHOP[1:], *db]
    for saving in (["--into", "rr"], ["-o", "rr.parquet"]):
        run("rules", *lines, "--min-count", 40, *saving)
    for command in ("rescore", "recommend"):
        from_file = run(command, *lines, "--rules", "rr.parquet").stdout
        assert run(command, *lines, "--rules", "rr").stdout == from_file
        refused = run(command, *lines, "--rules", "rr", "--into", "rr", "--replace", status=1)
        assert "is an input of this run" in refused.stderr
    cart = ["recommend", "--cart", "bread", "--rules"]
    assert run(*cart, "rr", *db).stdout == run(*cart, "rr.parquet").stdout
    assert "Use --output" in run(*cart, "rr", *db, "--into", "offers", status=2).stderr
    assert "'rrr'" in run(*cart, "rrr", *db, status=1).stderr


@pytest.mark.slow
def test_runs_are_guarded_stamped_compared_and_read_back(folder):
    duckdb.connect("shop.duckdb").close()
    command = ["rules", *SHOP, "--db", "shop.duckdb", "--into", "found", "--min-count"]

    def rows(*arguments):
        return json.loads(run(*arguments, "--db", "shop.duckdb", "--format", "json").stdout)

    first = json.loads(run(*command, "200", "--stamp", "--with-keys", "--format", "json").stdout)
    for guard in ("--min-rows", "--min-baskets"):
        assert f"{guard} 9999" in run(*command, "200", "--replace", guard, "9999", status=1).stderr
    run(*command, "200", "--top", "2", "--append", "--summary", "run.json")
    assert [row["rule_key"] for row in rows("changes", "found")] == [
        r["rule_key"] for r in first[2:]
    ]
    latest = json.loads((folder / "run.json").read_text())["run_id"]
    for chosen, expected in [("-2", len(first)), (latest, 2)]:
        assert len(rows("rescore", *SHOP, "--rules", "found", "--run", chosen)) == expected

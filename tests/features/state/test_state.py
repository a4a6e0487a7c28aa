"""What a run with a state counts, what it says, and what it does with the state's place."""

import json
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import sqlmine
from sqlmine.tuning import Tuning

LONG = {"basket": "basket", "item": "item"}
AISLES = pa.table({"item": list("abcde"), "aisle": list("xxyyz")})
FEW_OWN_DAYS = Tuning(own_days=(1, 2), all_days_work=0)

# Each day has the same 60 baskets: a is in every second, b in every third, and so on.
DAYS = """
SELECT 60 * day + n AS basket, item, DATE '2025-01-01' + day::INTEGER AS sold
FROM range({0}, {1}) AS days (day), range(60) AS baskets (n),
    (VALUES ('a', 2), ('b', 3), ('c', 4), ('d', 5), ('e', 30)) AS items (item, every)
WHERE n % every = 0
"""


class Nightly:
    def __init__(self, con, state):
        self.con, self.state = con, state
        con.execute(f"CREATE TABLE sales AS {DAYS.format(0, 40)}")

    def add_day(self, day):
        self.con.execute(f"INSERT INTO sales {DAYS.format(day, day + 1)}")

    def baskets(self, **options):
        given = LONG | {"time": "sold", "state": self.state} | options
        return sqlmine.baskets("sales", con=self.con, **given)

    def run(self, call="itemsets", source=None, **question):
        """The run's record, once its rows are known to be those of fresh mining."""
        source, question = source or {}, question or {"min_support": 0.1}
        found = getattr(self.baskets(**source), call)(**question)
        fresh = getattr(self.baskets(**source | {"state": None}), call)(**question)
        assert len(found) > 0
        assert found.to_arrow().equals(fresh.to_arrow())
        return found.run


@pytest.fixture
def job(tmp_path):
    with duckdb.connect() as con:
        yield Nightly(con, tmp_path / "night.state")


def days(run):
    return run.settings["days_reused"], run.settings["days_counted"]


def said(run):
    return " ".join(run.notes)


def test_only_the_changed_days_are_counted(job):
    first = job.run()
    assert days(first) == (0, 40)
    assert "none were kept yet" in said(first)
    job.add_day(40)
    second = job.run()
    assert days(second) == (40, 1)
    assert "days reused 40, days counted 1" in said(second)
    passes = [step.basket_rows for step in second.steps if step.is_pass]
    assert 0 < max(passes) <= 100  # a day has 79 lines
    job.con.execute("UPDATE sales SET item = 'd' WHERE basket = 603 AND item = 'b'")
    assert days(job.run()) == (40, 1)
    job.con.execute("DELETE FROM sales WHERE sold < '2025-01-03'")
    assert days(job.run()) == (39, 0)


def test_a_late_line_recounts_the_day_of_its_order(job):
    job.run()
    job.add_day(40)
    job.con.execute("INSERT INTO sales VALUES (3, 'a', '2025-02-10')")
    assert days(job.run()) == (39, 2)
    job.con.execute("DELETE FROM sales WHERE sold = '2025-01-01'")  # the order now begins late
    assert days(job.run()) == (39, 1)


def test_items_that_swap_baskets_are_noticed(job):
    job.run()
    job.con.execute("UPDATE sales SET basket = 7 - basket WHERE basket IN (3, 4) AND item <> 'a'")
    assert days(job.run()) == (39, 1)


@pytest.mark.slow
def test_a_window_slides_without_counting_the_days_between(job):
    job.run(source={"tuning": FEW_OWN_DAYS})
    for night in range(3):
        job.add_day(40 + night)
        window = {"tuning": FEW_OWN_DAYS, "where": f"sold > DATE '2025-01-01' + {night}"}
        assert days(job.run(source=window)) == (38, 2)  # the new day, and the next to leave


def test_a_day_without_counts_of_its_own_costs_one_recount(job):
    source = {"tuning": FEW_OWN_DAYS}
    job.run(source=source)
    job.con.execute("DELETE FROM sales WHERE basket = 600")
    run = job.run(source=source)
    assert days(run) == (3, 37)
    assert "2025-01-11 had been counted together with other days" in said(run)
    job.con.execute("DELETE FROM sales WHERE basket = 1200")
    assert days(job.run(source=source)) == (39, 1)


def test_a_new_product_becomes_frequent_overnight(job):
    job.run()
    job.con.execute("INSERT INTO sales SELECT 9000 + range, 'new', '2025-02-10' FROM range(250)")
    assert "1 more may have become frequent" in said(job.run())
    assert ["new"] in job.baskets().itemsets(min_support=0.1).to_arrow()["items"].to_pylist()


@pytest.mark.parametrize(
    ("call", "question"),
    [
        ("itemsets", {"min_support": 0.2, "kind": "maximal"}),
        ("itemsets", {"top": 6}),
        ("rules", {"min_count": 200, "basis": "duquenne-guigues"}),
        ("rules", {"min_support": 0.1, "consequent": "a", "top": 2, "by": "lift"}),
        ("itemsets", {"min_support": 0.1, "taxonomy": AISLES, "across": "aisle"}),
    ],
)
@pytest.mark.slow
def test_another_question_reads_no_basket_and_leaves_the_state(job, call, question):
    job.run()
    before = job.state.stat().st_ino
    run = job.run(call, **question)
    assert (days(run), run.passes) == ((40, 0), 0)
    assert job.state.stat().st_ino == before


def test_a_lower_threshold_mines_again_and_says_why(job):
    job.run()
    assert "could reach this threshold" in said(job.run(min_support=0.02))
    assert days(job.run()) == (40, 0)


@pytest.mark.slow
def test_questions_of_one_block_share_a_state(job):
    for night in range(2):
        job.add_day(40 + night)
        with job.baskets() as baskets:
            runs = [
                baskets.rules(min_support=0.1).run,
                baskets.itemsets(min_support=0.1, taxonomy=AISLES, level="aisle").run,
                baskets.itemsets(min_support=0.01, max_length=2).run,
            ]
    assert list(map(days, runs)) == [(41, 1)] * 3


def test_too_many_sets_are_not_kept_nor_tried_again(job):
    source = {"tuning": Tuning(most_kept_sets=3)}
    first, second = job.run(source=source), job.run(source=source)
    assert "No counts are kept for this question: it has over 3 frequent" in said(second)
    assert second.passes < first.passes


@pytest.mark.parametrize("question", [{"algorithm": "apriori"}, {"min_support": "auto"}])
def test_some_questions_are_mined_as_without_a_state(job, question):
    run = job.run(**{"min_support": 0.1, "kind": "maximal"} | question)
    assert "No counts are kept" in said(run)


@pytest.mark.slow
def test_a_row_that_arrives_during_the_run_is_in_or_out_of_it_whole(job):
    job.run()
    job.add_day(40)
    steps = len(job.baskets(state=job.state.with_name("copy")).itemsets(min_support=0.1).run.steps)
    before = job.state.read_bytes()

    def answer():
        return job.baskets(state=None).itemsets(min_support=0.1).to_arrow()

    for moment in range(min(steps, 12)):
        job.state.write_bytes(before)
        seen, states = [], [answer()]

        def writer(step, seen=seen, moment=moment):
            seen.append(step)
            if len(seen) == moment + 1:
                late = f"SELECT 3 * range, 'x{moment}', '2025-02-10' FROM range(750, 820)"
                job.con.cursor().execute(f"INSERT INTO sales {late}")

        found = job.baskets(progress=writer).itemsets(min_support=0.1).to_arrow()
        assert any(found.equals(rows) for rows in (*states, answer()))
        job.run()
        job.con.execute("DELETE FROM sales WHERE item LIKE 'x%'")


def test_another_spelling_of_an_equal_item_is_not_a_new_item(job):
    job.con.execute("ALTER TABLE sales ALTER item TYPE VARCHAR COLLATE NOCASE")
    job.run()
    job.con.execute("UPDATE sales SET item = upper(item)")
    assert "another name" in said(job.run())


@pytest.mark.parametrize(("column", "collation"), [("item", "NOCASE"), ("shop", "NOACCENT")])
def test_spellings_that_a_collation_no_longer_joins_are_counted_apart(job, column, collation):
    source = {"group_by": "shop"} if column == "shop" else {}
    other = "A" if collation == "NOCASE" else "á"
    job.con.execute(f"""
        ALTER TABLE sales ADD shop VARCHAR DEFAULT 'a';
        UPDATE sales SET {column} = '{other}' WHERE {column} = 'a' AND sold = '2025-01-01';
        ALTER TABLE sales ALTER {column} TYPE VARCHAR COLLATE {collation}
    """)
    job.run(source=source, min_count=5)
    job.con.execute(f"ALTER TABLE sales ALTER {column} TYPE VARCHAR")
    assert "of other data" in said(job.run(source=source, min_count=5))


@pytest.mark.parametrize(
    ("sql_type", "change"),
    [
        ("INTEGER", "DELETE FROM sales"),
        ("HUGEINT", "UPDATE sales SET item = -1"),
    ],
)
def test_a_change_to_the_item_0_is_noticed(job, sql_type, change):
    job.con.execute(f"ALTER TABLE sales ALTER item TYPE {sql_type} USING ascii(item) - ascii('e')")
    job.con.execute("UPDATE sales SET item = -item")
    job.run(min_count=50)
    job.con.execute(f"{change} WHERE item = 0 AND sold = '2025-02-09'")
    assert days(job.run(min_count=50)) == (39, 1)


@pytest.mark.parametrize(
    ("day", "source"), [("infinity", {}), ("12025-01-01", {"group_by": "basket % 1"})]
)
def test_a_day_at_the_end_of_time_is_counted(job, day, source):
    job.run(source=source)
    job.add_day(40)
    job.con.execute(f"INSERT INTO sales VALUES (-1, 'a', '{day}'), (-2, 'b', '2025-01-01')")
    job.run(source=source)


def test_an_automatic_threshold_does_not_depend_on_what_was_kept(job):
    job.con.execute("""
        CREATE OR REPLACE TABLE sales AS
        SELECT basket, item, DATE '2025-01-01' AS sold
        FROM range(200) AS baskets (basket), range(10) AS items (item)
        WHERE md5_number_lower(basket || ' ' || item) % 100 < 85
    """)
    job.run(min_count=130)
    job.run(min_support="auto", max_results=110)


def test_the_record_holds_the_question(job):
    question = {"min_count": 99, "per": "antecedent", "top": 1, "by": "lift"}
    fresh = job.baskets(state=None).rules(**question).run.settings
    assert fresh.items() <= job.run("rules", **question).settings.items()


def test_the_limit_is_on_the_sets_across_categories(job):
    job.run(min_count=40, taxonomy=AISLES, across="aisle", max_results=17)


def test_baskets_with_no_key_keep_their_counts_when_rows_move(tmp_path):
    rows = [
        {"items": ["a", "b"][: 1 + n % 2], "sold": f"2025-01-{1 + n // 9:02}"} for n in range(90)
    ]

    def run(some):
        given = {"item": "items", "time": "sold", "state": tmp_path / "s"}
        return sqlmine.baskets(pa.Table.from_pylist(some), **given).itemsets(min_support=0.3)

    run(rows)
    found = run(rows[:8:-1])
    assert found.to_arrow()["count"].to_pylist() == [81, 41, 41]
    assert days(found.run) == (9, 0)


@pytest.mark.parametrize(
    "other", [{"item": "ascii(item)"}, {"item": "upper(item)"}, {"basket": "basket // 2"}]
)
@pytest.mark.slow
def test_a_state_of_other_data_is_not_used(job, other):
    job.run()
    assert days(job.run(source=other)) == (0, 40)


def test_an_edited_state_is_not_used(job):
    job.run()
    rows = pq.read_table(job.state)
    pq.write_table(rows.take([*range(len(rows) - 1)]), job.state)
    assert "The state was damaged" in said(job.run())


def test_a_later_version_is_refused_and_left(job):
    job.run()
    rows = pq.read_table(job.state).to_pylist()
    rows[0]["text"] = json.dumps(json.loads(rows[0]["text"]) | {"version": 2})
    pq.write_table(pa.Table.from_pylist(rows), job.state)
    with pytest.raises(sqlmine.OutputError, match=r"version 2 .* Upgrade"):
        job.run()


@pytest.mark.parametrize("content", ["", "my notes", "parquet", "cut short"])
def test_a_file_that_is_no_state_is_left(job, content):
    job.run()
    if content == "parquet":
        pq.write_table(pa.table({"part": ["sqlmine state"]}), job.state)
    else:
        job.state.write_bytes(job.state.read_bytes()[:99] if "cut" in content else content.encode())
    before = job.state.read_bytes()
    with pytest.raises(sqlmine.OutputError, match="is no state"):
        job.run()
    assert job.state.read_bytes() == before


def test_a_table_that_is_no_state_is_left(job):
    with pytest.raises(sqlmine.OutputError, match="is no state"):
        job.run(source={"state": "sales"})
    assert job.con.sql("SELECT count(*) FROM sales").fetchall() == [(40 * 79,)]


@pytest.mark.parametrize("pattern", ["", "*.parquet"])
def test_a_state_may_not_become_tomorrows_input(tmp_path, pattern):
    pq.write_table(pa.table({"items": [["a"]], "sold": ["2025-01-01"]}), tmp_path / "day.parquet")
    state = tmp_path / "counts.parquet"
    shop = sqlmine.baskets(tmp_path / pattern, item="items", time="sold", state=state)
    with pytest.raises(sqlmine.OutputError, match="a part of the source"):
        shop.itemsets(min_count=1)
    assert not state.exists()


def test_no_result_replaces_the_state(job):
    in_table = job.baskets(state="kept")
    for _ in range(2):  # before it exists, and after
        with pytest.raises(sqlmine.OutputError, match="both the state and an output"):
            in_table.itemsets(min_support=0.1, into="main.KEPT", replace=True)
        with pytest.raises(sqlmine.OutputError, match="is an input"):
            in_table.itemsets(min_support=0.1).to_table("kept", replace=True)
    with pytest.raises(sqlmine.OutputError, match="is an input"):
        job.baskets().itemsets(min_support=0.1).write(job.state, format="parquet")


def test_wrong_calls_are_refused_before_any_counting(job, tmp_path):
    with pytest.raises(sqlmine.UsageError, match="time="):
        job.baskets(time=None)
    with pytest.raises(sqlmine.DataError, match="Give a date or a timestamp"):
        job.run(source={"time": "basket"})
    with pytest.raises(sqlmine.OutputError, match="there is no folder"):
        job.run(source={"state": tmp_path / "absent" / "night.state"})


def test_two_runs_at_once_leave_a_whole_state(job):
    def night(last):
        given = {"time": "sold", "state": job.state, "where": f"basket < {60 * last}"}
        baskets = sqlmine.baskets("sales", con=job.con.cursor(), **LONG, **given)
        return baskets.itemsets(min_support=0.1).run.baskets

    with ThreadPoolExecutor() as pool:
        assert list(pool.map(night, (39, 40))) == [44 * 39, 44 * 40]
    assert days(job.run())[0] >= 39


@pytest.mark.slow
def test_a_run_that_is_killed_while_it_writes_leaves_the_old_state(job, tmp_path):
    job.run()
    before = job.state.read_bytes()
    job.add_day(40)
    job.con.execute(f"COPY sales TO '{tmp_path / 'sales.parquet'}'")
    killed = f"""
import os, pyarrow.parquet as pq, sqlmine
pq.write_table = lambda rows, stream, **_: (stream.write(b"PAR1"), os.kill(os.getpid(), 9))
sqlmine.baskets("sales.parquet", **{LONG}, time="sold", state="night.state").rules(min_support=0.1)
"""
    ended = subprocess.run([sys.executable, "-c", killed], cwd=tmp_path, check=False)
    assert ended.returncode == -signal.SIGKILL
    assert job.state.read_bytes() == before
    assert days(job.run()) == (40, 1)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["night.state", "sales.parquet"]


@pytest.mark.parametrize(("second", "copies"), [("itemsets", 0), ("profile", 1)])
@pytest.mark.slow
def test_a_job_copies_the_source_only_for_an_answer_that_needs_it(tmp_path, second, copies):
    database, file = tmp_path / "shop.duckdb", tmp_path / "job.toml"
    file.write_text(f"""
        [baskets]
        con = "shop.duckdb"
        source = "sales"
        basket = "basket"
        item = "item"
        where = "item <> 'e'"
        time = "sold"
        state = "kept"
        [answers.first]
        call = "rules"
        min_support = 0.1
        [answers.second]
        call = "{second}"
        {"min_support = 0.2" * (second == "itemsets")}
    """)
    with duckdb.connect(database) as con:
        Nightly(con, None)
    sqlmine.run(file)
    with duckdb.connect(database) as con:
        con.execute(f"INSERT INTO sales {DAYS.format(40, 41)}")
    steps = []
    done = sqlmine.run(file, progress=steps.append)
    assert sum(step.name == "read/select" for step in steps) == copies
    fresh = sqlmine.baskets("sales", con=database, where="item <> 'e'", **LONG)
    assert done.results["first"].to_arrow().equals(fresh.rules(min_support=0.1).to_arrow())
    assert done.results["second"].run.baskets == 41 * 44


def test_a_folder_with_a_parquet_file_for_each_day_is_not_copied(job, tmp_path):
    def run():
        job.con.execute(
            f"COPY sales TO '{tmp_path / 'lake'}' (PARTITION_BY sold, FORMAT parquet, OVERWRITE)"
        )
        baskets = sqlmine.baskets(tmp_path / "lake", **LONG, time="sold", state=job.state)
        return baskets.itemsets(min_support=0.1)

    run()
    job.add_day(40)
    found = run()
    assert found.to_arrow().equals(job.baskets(state=None).itemsets(min_support=0.1).to_arrow())
    assert days(found.run) == (40, 1)
    assert "read/select" not in [step.name for step in found.run.steps]

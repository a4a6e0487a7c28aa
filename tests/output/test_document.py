"""What a document says of its answers, and how one is asked for."""

import json

import openpyxl
import pyarrow as pa
import pytest
from click.testing import CliRunner

import sqlmine
from sqlmine.cli import main
from sqlmine.output.findings import findings
from sqlmine.output.scope import scope

# tea and lemon meet 6 times, jam and toast always but only 3 times, and tea and coffee never.
BASKETS = [["tea", "lemon"]] * 6 + [["tea"]] * 2 + [["jam", "toast"]] * 3 + [["coffee"]] * 9
JOB = """
[baskets]
source = "lines.csv"
basket = "basket"
item = "item"
[answers.pairs]
call = "rules"
min_count = 2
write = "pairs.csv"
[answers.sets]
call = "itemsets"
min_count = 1
[document]
"""


def said(result):
    return {finding.topic: finding.text for finding in findings(result)}


def lines(baskets, **columns):
    rows = [
        {"basket": n, "item": item, **columns} for n, held in enumerate(baskets) for item in held
    ]
    return pa.Table.from_pylist(rows)


def test_findings_of_rules_itemsets_and_substitutes():
    shop = sqlmine.baskets(BASKETS, labels={"tea": "Assam"})
    assert said(shop.rules(min_count=2)) == {
        "Strongest link": "100% of the 6 baskets with lemon also hold Assam (tea), "
        "2.5 times the usual rate.",
        "Closest pair": "100% of the 3 baskets with jam also hold toast, 6.7 times the usual rate.",
    }
    assert said(shop.itemsets(min_count=2)) == {
        "Most common": "Assam (tea) and lemon are together in 6 baskets, or 30%."
    }
    assert said(shop.substitutes(min_item_count=8)) == {
        "Surest": "Assam (tea) and coffee never meet, where chance would give 3.6."
    }
    assert said(shop.rules(min_count=20)) == {}


def test_the_opportunity_leads_the_findings():
    shop = sqlmine.baskets(lines(BASKETS, price=10), basket="basket", item="item", value="price")
    topic, text = next(iter(said(shop.rules(min_count=2, by="opportunity")).items()))
    assert topic == "Largest opportunity"
    assert text.endswith(f"The other 2 could be worth {2 * 10 * 6 / 8:.0f}.")


def test_a_contrast_claims_only_significant_changes(tmp_path):
    before = sqlmine.baskets([["a", "b"]] * 10 + [["a"]] * 30 + [["c"]] * 10)
    after = sqlmine.baskets([["a", "b"]] * 30 + [["a"]] * 10 + [["c"]] * 10)
    assert said(before.contrast(after, min_count=5))["Largest significant rise"] == (
        "Of the baskets with a, the share that hold b went from 25% to 75%."
    )
    assert list(said(before.contrast(before, min_count=5))) == ["In all"]
    # A CSV file keeps no settings, so the rows must tell what was compared.
    before.contrast(after, min_count=5, on="support").write(tmp_path / "changes.csv")
    loaded = sqlmine.load(tmp_path / "changes.csv")
    assert said(loaded)["Largest significant rise"].endswith("went from 20% to 60%.")
    assert scope(loaded)["Compared"].startswith("Each row's support.")


def test_the_scope_names_the_filter_the_thresholds_and_the_groups_without_rules():
    table = pa.concat_tables([lines(BASKETS, store=1), lines([["tea"]], store=2)])
    shop = sqlmine.baskets(table, basket="basket", item="item", group_by="store", where="store < 9")
    rules = shop.rules(min_count=2, not_containing=["jam", "toast"], top=5, by="lift")
    assert scope(rules) == {
        "Mined": "21 baskets of a Table, where store < 9.",
        "Groups": "Each store on its own, 2 in all. No rule came from 1 of them: 2.",
        "Kept": "Count at least 2, not containing jam, toast, the top 5 by lift for each store.",
    }
    assert list(said(rules)) == ["Strongest link in 1"]


def test_the_words_on_a_filtered_basis_agree_with_its_switch(tmp_path):
    shop, page = sqlmine.baskets(BASKETS), tmp_path / "page.html"
    for options, is_filtered in (({}, False), ({"min_lift": 5}, True)):
        shop.report(page, min_count=2, **options)
        assert ("Before any filter, 4 rules stand" in page.read_text("utf-8")) == is_filtered


def test_refusals(tmp_path):
    source = tmp_path / "baskets.xlsx"
    lines(BASKETS).to_pandas().to_excel(source, index=False)
    plain = sqlmine.baskets(BASKETS).rules(min_count=2)
    for answers in ({}, [plain], {1: plain}, {"Rules": plain.to_arrow()}):
        with pytest.raises(sqlmine.UsageError):
            sqlmine.Document("Title", answers)
    read = sqlmine.baskets(source, basket="basket", item="item").rules(top=1)
    document = sqlmine.Document("Title", {"a": plain, "b": read})
    with pytest.raises(sqlmine.UsageError, match=r"\.html or \.xlsx"):
        document.write(tmp_path / "document.csv")
    with pytest.raises(sqlmine.OutputError, match="is an input"):
        document.write(source)
    assert list(tmp_path.iterdir()) == [source]


@pytest.fixture
def run(tmp_path):
    (tmp_path / "lines.csv").write_text("basket,item\n1,a\n1,b\n2,a\n2,b\n3,c\n")

    def run(document):
        (tmp_path / "job.toml").write_text(JOB + document)
        return CliRunner().invoke(main, ["run", str(tmp_path / "job.toml")])

    return run


def test_a_job_writes_its_document(run, tmp_path):
    assert "Wrote 'all.xlsx'." in run('write = "all.xlsx"').output
    assert openpyxl.load_workbook(tmp_path / "all.xlsx").sheetnames[1:] == ["pairs", "sets"]
    run('title = "May"\nwrite = ["may.html", "may.xlsx"]\nanswers = { "Common sets" = "sets" }')
    assert openpyxl.load_workbook(tmp_path / "may.xlsx").sheetnames[1:] == ["Common sets"]
    assert "<h1>May</h1>" in (tmp_path / "may.html").read_text(encoding="utf-8")
    summary = json.loads((tmp_path / "job.summary.json").read_text())
    assert summary["documents"] == ["may.html", "may.xlsx"]


@pytest.mark.parametrize(
    ("document", "status", "words"),
    [
        ('title = "May"', 2, "The key write is missing"),
        ('write = "may.pdf"', 2, ".html or .xlsx"),
        ('write = "a.html"\nanswers = { Sets = "set" }', 2, "Did you mean sets?"),
        ('write = ["a.html", "a.html"]', 2, "Two outputs"),
        ('write = "missing/a.html"', 1, "no folder"),
        (f'write = "a.xlsx"\ntitle = "{"x" * 40_000}"', 1, "32,767"),
    ],
    ids=range(6),
)
def test_a_job_whose_document_fails_writes_nothing(run, tmp_path, document, status, words):
    done = run(document)
    assert (done.exit_code, words in " ".join(done.output.split())) == (status, True)
    assert {p.name for p in tmp_path.iterdir()} == {"lines.csv", "job.toml", "job.summary.json"}

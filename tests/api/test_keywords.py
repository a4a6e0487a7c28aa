"""Every public call spells out its keywords, and baskets and lattices take them alike."""

import inspect

import pyarrow as pa
import pytest

import sqlmine
from sqlmine.api.shared import MiningKeywords, TableKeywords
from sqlmine.keywords import explanations

BASKETS = [["tea", "jam", "egg"], ["tea", "jam"], ["tea", "egg"], ["tea"], ["jam"]] * 20


def public_calls():
    for name in sqlmine.__all__:
        member = getattr(sqlmine, name)
        if not inspect.isclass(member):
            yield member
        elif not issubclass(member, Exception):
            own = (call for name, call in vars(member).items() if not name.startswith("_"))
            yield from filter(inspect.isfunction, own)


def parameters(call):
    return {name: p for name, p in inspect.signature(call).parameters.items() if name != "self"}


@pytest.fixture(params=["baskets", "lattice"])
def data(request):
    baskets = sqlmine.baskets(BASKETS)
    return baskets if request.param == "baskets" else baskets.lattice(min_count=1)


@pytest.mark.parametrize("call", list(public_calls()), ids=lambda call: call.__qualname__)
def test_each_keyword_is_typed_and_explained(call):
    assert inspect.getdoc(call)
    assert list(explanations(call)) == list(parameters(call))
    for parameter in parameters(call).values():
        assert parameter.kind not in (parameter.VAR_KEYWORD, parameter.VAR_POSITIONAL)
        assert parameter.annotation is not parameter.empty


@pytest.mark.parametrize(
    ("call", "model", "absent", "different"),
    [
        (sqlmine.Lattice.rules, "rules", "taxonomy parents level across algorithm", ""),
        (sqlmine.Lattice.itemsets, "itemsets", "taxonomy parents level across algorithm", ""),
        (sqlmine.Baskets.contrast, "rules", "", "correction"),
        (sqlmine.Baskets.evaluate, "rules", "into replace append", ""),
        (sqlmine.Baskets.report, "rules", "into replace append", "basis"),
    ],
)
def test_a_call_that_mines_has_the_same_keywords_and_defaults(call, model, absent, different):
    own, expected = parameters(call), parameters(getattr(sqlmine.Baskets, model))
    assert expected.keys() - own.keys() == set(absent.split())
    assert [name for name in expected if own.get(name, expected[name]) != expected[name]] == (
        different.split()
    )


@pytest.mark.parametrize(
    ("shared", "model"), [(MiningKeywords, sqlmine.Baskets.rules), (TableKeywords, sqlmine.baskets)]
)
def test_editors_see_the_types_that_the_calls_declare(shared, model):
    assert shared.__annotations__.items() <= model.__annotations__.items()


def test_a_misspelt_keyword_is_named_with_the_likely_one(data):
    for call in (data.rules, data.itemsets):
        with pytest.raises(
            sqlmine.UsageError, match=r"no option min_suport=\. Did you mean min_sup"
        ):
            call(min_suport=0.5)
    with pytest.raises(TypeError, match="no option min_suport="):
        data.rules(min_suport=0.5)


def test_a_generator_serves_as_a_list_does():
    baskets = [["tea", "jam", "NA", "egg"], ["tea", "egg"]]
    rest = sqlmine.baskets(baskets, exclude=iter(["jam"]), missing=map(str.upper, ["na"]))
    for _ in range(2):
        found = rest.itemsets(min_count=1, not_containing=(item for item in ["egg"]))
        assert found.to_arrow()["items"].to_pylist() == [["tea"]]


def test_a_frame_is_not_taken_for_its_column_names(data):
    frame = pa.table({"item": ["tea"]})
    with pytest.raises(sqlmine.UsageError, match="one column"):
        sqlmine.baskets(BASKETS, exclude=frame).profile()
    with pytest.raises(sqlmine.UsageError, match="one column"):
        data.count(frame.to_pandas())


def test_one_item_needs_no_list(data):
    assert data.count("tea") == data.count(["tea"]) == 80
    assert data.closure("egg") == ["egg", "tea"]


@pytest.mark.parametrize(
    "keywords",
    [{}, {"containing": "basil"}, {"top": 2}, {"top": 2, "by": "lift"}, {"basis": "min-max"}],
)
@pytest.mark.slow
def test_the_automatic_threshold_is_the_same_on_a_lattice(keywords):
    shop = sqlmine.baskets("datasets/shop.csv", basket="order_id", item="product")
    expected = shop.rules(min_support="auto", **keywords)
    found = shop.lattice(min_count=4).rules(min_support="auto", **keywords)
    assert len(expected) > 1
    assert found.to_arrow() == expected.to_arrow()
    assert found.run.min_count == expected.run.min_count


def test_the_automatic_threshold_stays_within_the_lattice():
    found = sqlmine.baskets(BASKETS).lattice(min_count=40).itemsets(min_support="auto")
    assert (found.run.min_count, len(found)) == (40, 5)

"""Our own readers give back what was written, and meet damage with an error of ours."""

import csv
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from read_back import bag, read, written

from sqlmine import DataError, LimitError

words = st.text("ab7 0.é茶,;|\"'\\{}%?#@\n", min_size=1, max_size=5).map(str.strip).filter(bool)
baskets = st.lists(st.lists(words, min_size=1, max_size=4), min_size=1, max_size=6)
names = st.lists(words.filter(lambda word: "\n" not in word), min_size=1, max_size=4, unique=True)

SAMPLES = {
    "a.csv": (
        'order,item,n\n1,"a,b",2\n2,c,3\n',
        {"basket": "order", "item": "item", "where": "n > 0"},
    ),
    "b.csv": ('a,"b c"\n\nd\n', {"layout": "baskets"}),
    "e.csv": ("o,i\n1,\"['a', 'b']\"\n2,{c}\n", {"item": "i"}),
    "f.csv": ('T\n\n"o" "i"\n"1" 1 NA\nEnd of file\n', {}),
    "c.csv": ("id,a,b\n1,yes,0\n2,no,2\n", {"layout": "onehot"}),
    "d.csv": ("a,b\n1.5,x\n2,y\n3,\n", {"bins": 2}),
    "a.dat": ("@ITEM=1=tea\n1 2\n\n# c\n3\n", {}),
    "a.jsonl": ('{"i": ["a", 1], "n": 2}\n{"i": []}\n', {}),
    "a.arff": ("@relation r\n@attribute 'a' {x,y}\n@attribute n real\n@data\nx,1\n{1 2}\n", {}),
    "a.cxt": ("B\n\n2\n2\n\no\np\na\nb\nX.\nXX\n", {}),
}
edits = st.lists(
    st.tuples(
        st.floats(0, 1), st.integers(0, 4), st.text("\n\r\t ,;\"'{}[]%@=?-19X\\\0é", max_size=3)
    ),
    min_size=1,
    max_size=3,
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("fuzz")


def as_csv(rows, delimiter):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


@given(baskets, st.sampled_from(",;\t"))
def test_csv_round_trip(folder, given_baskets, delimiter):
    keyed = [[f"k{n}", *basket] for n, basket in enumerate(given_baskets)]
    path = written(folder, as_csv(keyed, delimiter))
    got = read(path, layout="baskets", basket="1", header=False, delimiter=delimiter, as_is=True)
    assert got.baskets == bag(given_baskets)
    rows = [("order", "item"), *((key, item) for key, *basket in keyed for item in basket)]
    path = written(folder, as_csv(rows, delimiter))
    assert read(path, basket="order", item="item", as_is=True).baskets == bag(given_baskets)


@given(baskets, st.sampled_from([repr, json.dumps, lambda items: repr(frozenset(items))]))
def test_lists_in_cells_round_trip(folder, given_baskets, spell):
    rows = [("n", "items"), *enumerate(map(spell, given_baskets))]
    assert read(written(folder, as_csv(rows, ",")), item="items").baskets == bag(given_baskets)


@given(baskets)
def test_json_round_trip(folder, given_baskets):
    content = "\n".join(map(json.dumps, given_baskets))
    assert read(written(folder, content, "a.jsonl")).baskets == bag(given_baskets)


@given(names, st.data())
def test_arff_and_cxt_round_trip(folder, columns, data):
    rows = data.draw(st.lists(st.sets(st.sampled_from(columns)), min_size=1, max_size=5))
    marks = ["".join("X" if column in row else "." for column in columns) for row in rows]
    head = ["B", "", str(len(rows)), str(len(columns)), ""]
    content = "\n".join([*head, *["object"] * len(rows), *columns, *marks])
    assert read(written(folder, content, "a.cxt")).baskets == bag(rows)

    quoted = {c: "'" + c.replace("\\", "\\\\").replace("'", "\\'") + "'" for c in columns}
    lines = [f"@attribute {word} {{{word}}}" for word in quoted.values()] + ["@data"]
    lines += [",".join(quoted[c] if c in row else "?" for c in columns) for row in rows]
    got = read(written(folder, "\n".join(lines), "a.arff"))
    assert got.baskets == bag([f"{c}={c}" for c in row] for row in rows)


@pytest.mark.parametrize("name", SAMPLES)
@given(edits=edits)
@pytest.mark.slow
def test_damage_gives_baskets_or_a_clear_error(folder, name, edits):
    content, options = SAMPLES[name]
    for share, removed, added in edits:
        at = int(share * len(content))
        content = content[:at] + added + content[at + removed :]
    try:
        got = read(written(folder, content, name), **options)
    except (DataError, LimitError) as error:
        assert str(error).replace("\n", "").isprintable()
    else:
        assert len(got.baskets) <= len(content.splitlines())
        assert all(item != "" for basket in got.baskets for item in basket)

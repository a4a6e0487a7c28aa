"""The files of other miners, read as those programs read them, and whatever damage does to them."""

import contextlib
import random

import pytest
from read_back import bag, read, written

from sqlmine import DataError, SqlmineError

ARFF = "@relation r\n@attribute s string\n@attribute n numeric\n@data\n"
SAMPLES = {
    "a.arff": "@relation r\n@attribute 'a' {x,'y\\n'}\n@attribute n real\n@data\nx,1.0\n{1 2}\n",
    "a.cxt": "B\n\n2\n2\n\no\np\na\nb\nX.\nXX\n",
    "a.dat": "@ITEM=1=tea\n1 2\n\n# c\n3\n",
    "a.jsonl": '{"i": ["a", 1], "n": 2}\n{"i": []}\n',
    "a.json": '[["a", 1],\n ["b"]]\n',
}
PIECES = [
    *"\n\r\t ,;:|\"'{}[]%@=?-19X\\\0é²٣",
    *("", "null", "{}", "[]", '"":', '"I":1,', "\\u0000", "\\ud800", "\\0", "1e999", "9" * 5000),
    *("@data\n", "@attribute ", "@ITEM=", "[" * 2000, "\N{LINE SEPARATOR}"),
]


def test_arff_escapes(tmp_path):
    rows = r"""'a\nb',? / "a\tb",? / '\101\%\\\'',? / '?',? / a\n,?"""
    got = read(written(tmp_path, ARFF + rows.replace(" / ", "\n"), "a.arff"))
    assert got.baskets == bag([["s=a\nb"], ["s=a\tb"], ["s=A%\\'"], ["s=?"], ["s=a\\n"]])


def test_arff_numbers_have_one_spelling(tmp_path):
    ones = ["1", "1.0", "1.00", "+1", "01", "1e0", "'1.'", "1.0d"]
    rows = [f"1.0,{number}" for number in (*ones, "-0.0", "NaN", 2**53 + 1)]
    got = read(written(tmp_path, ARFF + "\n".join(rows), "a.arff"))
    numbers = [["n=1"]] * len(ones) + [["n=0"], [], [f"n={2**53 + 1}"]]
    assert got.baskets == bag([*number, "s=1.0"] for number in numbers)


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("a.arff", ARFF + "?,NA\n?,1.5\n?,2", [[], ["n=1.5"], ["n=2"]]),
        ("a.dat", "1,2,3\n1\n2,3\n", [["1", "2", "3"], ["1"], ["2", "3"]]),
    ],
)
def test_the_advice_works(tmp_path, name, content, expected):
    path = written(tmp_path, content, name)
    with pytest.raises(DataError) as caught:
        read(path)
    assert read(path, **caught.value.advice[0]).baskets == bag(expected)


@pytest.mark.parametrize(
    "line",
    [
        *("1[1] 2[4] -1 3[10] -1 -2 SUtility:27", "1 2 3|1", "<0> 1 -1 <1> 2 -1 -2"),
        *("1 2:-3:2 -5", "1 2:30:10 20:1", "1(0.5) 2(0.4)", "1 2 #SUP: 3"),
    ],
)
def test_spmf_lines_that_are_no_baskets(tmp_path, line):
    with pytest.raises(DataError, match="not a plain basket"):
        read(written(tmp_path, f"1 2\n{line}\n", "a.spmf"))


@pytest.mark.parametrize("line", ["1[1] -1 -2 SUtility:27", "1 2 3|1", "1 2:30:10 20"])
def test_such_lines_in_a_text_file(tmp_path, line):
    with pytest.raises(DataError, match="not a plain basket"):
        read(written(tmp_path, f"{line}\n{line}\n", "a.txt"), layout="baskets")


def test_a_json_array_after_an_odd_space(tmp_path):
    with pytest.raises(DataError, match="every line"):
        read(written(tmp_path, '\N{LINE SEPARATOR}[["a"]]', "a.json"))


@pytest.mark.parametrize("roles", ["meta\t\tclass", ""])
def test_orange(tmp_path, roles):
    head = f"name\tsize\tkind\nstring\tc\t1.5 2.5\n{roles}\n"
    got = read(
        written(tmp_path, head + "ann\t1.5\t1.5\nbob\t?\t2.5\n", "a.tab"), bins={"size": [2]}
    )
    assert got.baskets == [["kind=1.5", "size=(-inf,2)"], ["kind=2.5"]]
    assert got.dropped == {"lines above the data": 2}


def test_a_plain_tab_file_keeps_its_rows(tmp_path):
    path = written(tmp_path, "a\tb\nt\tt\nt\tf\n", "a.tab")
    assert read(path, layout="onehot").baskets == bag([["a", "b"], ["a"]])


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize("rounds", [20, 100])
@pytest.mark.slow
def test_damage_gives_baskets_or_an_error_of_ours(tmp_path, name, rounds):
    draw = random.Random(rounds)
    for _ in range(rounds):
        content = SAMPLES[name]
        for _ in range(draw.randint(1, 3)):
            at = draw.randrange(len(content) + 1)
            content = content[:at] + draw.choice(PIECES) + content[at + draw.randrange(4) :]
        with contextlib.suppress(SqlmineError):
            assert len(read(written(tmp_path, content, name)).baskets) <= len(content)

"""An error about the data ends in commands that can be pasted."""

import shlex
import subprocess

import pytest
from click.testing import CliRunner

import sqlmine
from sqlmine.cli import main


@pytest.fixture
def advised(monkeypatch):
    """The lines that follow the error, when the source is refused with this advice."""

    def run(typed, *advice):
        def refuse(_loader, _keywords):
            raise sqlmine.DataError("It is unclear.", *advice)

        monkeypatch.setattr("sqlmine.session.Loader.of", classmethod(refuse))
        result = CliRunner().invoke(main, shlex.split(typed))
        error, *lines = result.stderr.splitlines()
        assert (result.exit_code, error) == (1, "Error: It is unclear.")
        return lines

    return run


@pytest.mark.parametrize(
    ("typed", "advice", "expected"),
    [
        ("a.csv", {"basket": "id", "item": "sku"}, "a.csv --basket id --item sku"),
        ("--item x a.csv -qo r.csv --item=y", {"item": "z"}, "a.csv -qo r.csv --item z"),
        ("a.csv --where --item", {"item": "z"}, "a.csv --where --item --item z"),
        ("'a b.csv'", {"basket": ["d", "till no"]}, "'a b.csv' --basket d --basket 'till no'"),
        ("a.csv --header", {"header": False}, "a.csv --no-header"),
        ("a.csv --basket b", {"basket": None, "skip_lines": 2}, "a.csv --skip-lines 2"),
        ("a.csv", {"keep_empty_lines": True}, "a.csv --keep-empty-lines"),
        ("a.csv", {"bins": {"a": 3, "b": [18]}}, "a.csv --bins a=3 --bins b=18,"),
        ("-q -- -a.csv", {"layout": "long"}, "-q --layout long -- -a.csv"),
        ("days -qo r.csv", {"source": "days/*.csv"}, "-qo r.csv 'days/*.csv'"),
        ("t --db x://ann:s3cret@h/d", {"item": "i"}, "t --db 'x://ann:***@h/d' --item i"),
        ("t --db 'x://h?sslpassword=s3'", {"item": "i"}, "t --db 'x://h?sslpassword=***' --item i"),
        ("t '--db=x://h/;token=s3cret'", {"item": "i"}, "t '--db=x://h/;token=***' --item i"),
    ],
)
def test_the_options_are_added_or_replaced(advised, typed, advice, expected):
    assert advised(f"rules {typed}", advice) == ["Try:", f"  sqlmine rules {expected}"]


def test_each_way_that_the_command_has_options_for_is_a_line(advised):
    assert advised("dependencies a.csv", {"header": True}, {"item": "x"}, {"header": False}) == [
        "Try one of these:",
        "  sqlmine dependencies a.csv --header",
        "  sqlmine dependencies a.csv --no-header",
    ]
    assert advised("rules a.csv") == []


@pytest.mark.parametrize("name", ["it's $HOME `id` *", "a\tb\nc", "\x1b]0;'\\n\x9b\u202e é", "é"])
def test_a_shell_reads_back_any_name_and_a_terminal_only_shows_it(advised, name):
    _, line = advised("rules a.csv", {"item": name})
    assert line.isprintable()
    echoed = subprocess.check_output(["bash", "-c", f'sqlmine() {{ printf %s "$4"; }}; {line}'])
    assert echoed.decode() == name

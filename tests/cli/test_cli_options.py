"""The options come from the library's keywords, and the help arranges them."""

import inspect
import re
import subprocess
import sys
from collections.abc import Sequence
from typing import Literal

import click
import pytest
from click.testing import CliRunner

import sqlmine
from sqlmine.cli import SUMMARIES, main
from sqlmine.cli.commands import COMMANDS
from sqlmine.cli.options import options_of


def test_the_list_of_commands_and_the_version_import_nothing_heavy():
    script = """
import sys
from sqlmine.cli import main
for option in ("--help", "--version"):
    main([option], standalone_mode=False)
sys.exit(" ".join({"duckdb", "pyarrow", "numpy", "rich", "jinja2"} & set(sys.modules)) or 0)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert set(COMMANDS) == set(SUMMARIES) <= set(done.stdout.split())


@pytest.mark.parametrize("name", SUMMARIES)
def test_help_explains_each_option_once_and_starts_with_a_few(name):
    shown = CliRunner().invoke(main, [name, "--help"], catch_exceptions=False).stdout
    options = [o for o in main.get_command(None, name).params if isinstance(o, click.Option)]
    listed = shown.partition("\nMain options:\n")[2]
    assert len(re.findall(r"^  -", listed, re.MULTILINE)) == len(options)
    first = listed.partition("\n\n")[0]
    assert 1 <= len(re.findall(r"^  -", first, re.MULTILINE)) <= 10
    assert [option.name for option in options if not option.help[:1].isupper()] == []
    assert not re.search(r"`|\bframe\b|\bdict\b", shown)


@pytest.mark.parametrize("name", ["itemsets", "rules"])
def test_every_keyword_is_an_option(name):
    calls = (getattr(sqlmine.Baskets, name), sqlmine.baskets)
    keywords = {keyword for call in calls for keyword in inspect.signature(call).parameters}
    options = {option.name for option in main.get_command(None, name).params}
    assert keywords - options == {"self", "progress", "tuning"}


def test_a_new_keyword_needs_only_its_type_and_its_explanation():
    def call(
        *,
        depth: int = 3,
        share: float | Literal["auto"] | None = None,
        shade: Literal["red", "blue"] = "red",
        tags: str | Sequence[str] | None = None,
        strict: bool | None = None,
    ):
        """A call.

        Args:
            depth: How deep, within
                `max_length`. In Python, also a function.
        """

    command = click.Command("new", params=options_of(call))
    assert command.params[0].help == "How deep, within --max-length. Default: 3."
    typed = "--depth 2 --share auto --tags a --tags b --no-strict"
    parsed = {"depth": 2, "share": "auto", "shade": None, "tags": ("a", "b"), "strict": False}
    assert command.make_context("new", typed.split()).params == parsed
    for wrong in ("--depth=0.5", "--share=some", "--shade=green"):
        with pytest.raises(click.BadParameter, match=wrong.partition("=")[2]):
            command.make_context("new", [wrong])

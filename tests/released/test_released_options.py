"""Each command still takes the options that it was released with."""

from pathlib import Path

import pytest

from sqlmine.cli import main


def released():
    options = {}
    for block in Path(__file__).with_name("options.txt").read_text().split("\n\n")[1:]:
        commands, _, words = block.partition("\n")
        for command in commands.split():
            options.setdefault(command, []).extend(words.split())
    return options


@pytest.mark.parametrize(("name", "options"), released().items(), ids=released())
def test_a_released_option_is_still_taken(name, options):
    command = main.get_command(None, name)
    by_flag = {flag: o for o in command.params for flag in (*o.opts, *o.secondary_opts)}
    required = {"rescore": ["--rules=x"], "scratch": ["--db=x"]}.get(name, [])
    for word in options:
        flag, _, values = word.removesuffix("...").partition("=")
        option = by_flag["source" if flag == "SOURCE" else flag]
        assert option.multiple or not word.endswith("..."), word
        for value in values.split("|"):
            parsed = command.make_context(name, [*required, flag, *filter(None, [value])]).params
            assert parsed[option.name] not in (None, ()), word

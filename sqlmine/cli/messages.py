"""Lines for standard error: in the command line's own words, and harmless to a terminal."""

import re
import shlex

import click

CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
PASSWORD = re.compile(r"(?<=://)([^\s:/@]*:)\S+(?=@)")
KEYWORD = re.compile(
    r"""
    (?<![\w'"./-]) (?P<name>[a-z][a-z_]*)
    (?: = (?P<value> True\b | False\b | "[^"\\\n]*" | '[^'\\\n]*' | -?\d+(?:[._]\d+)*(?:e-?\d+)? )
      | = (?!\w)
      | (?![\w='"/]|\.\w) )
    """,
    re.VERBOSE,
)


def say(message: str) -> None:
    """Print a message of the library's, or our own, on standard error."""
    context = click.get_current_context(silent=True)
    click.echo(harmless(as_options(message, context.command) if context else message), err=True)


def harmless(text: str) -> str:
    """The text without a URL's password, and with its control characters spelled out."""
    return CONTROLS.sub(lambda match: ascii(match[0])[1:-1], PASSWORD.sub(r"\1***", text))


def as_options(message: str, command: click.Command) -> str:
    """Spell the library's keywords as the command's options: `kind="closed"` is `--kind closed`."""
    options = {option.name: option for option in command.params if isinstance(option, click.Option)}

    def spell(match: re.Match[str]) -> str:
        option = options.get(match["name"])
        if option is None or match[0].isalpha():  # a plain word, such as "item"
            return match[0]
        flag = max(option.opts, key=len)
        match match["value"]:
            case None | "True":
                return flag
            case "False":
                return option.secondary_opts[0] if option.secondary_opts else f"no {flag}"
            case text if text[0] in "'\"":
                return f"{flag} {shlex.quote(text[1:-1])}"
            case number:
                return f"{flag} {number}"

    # An indented line quotes the user's data.
    lines = message.split("\n")
    return "\n".join(line if line.startswith(" ") else KEYWORD.sub(spell, line) for line in lines)

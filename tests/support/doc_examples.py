"""Runs the examples of a page of Markdown, in a folder that holds a copy of datasets/.

A page's ```python blocks share their variables, and a ```text block after one is a part of what it
prints. Of its ```sh and ```console blocks, the `sqlmine` commands run; one that is followed by
"Error:" must fail. `<!-- not run -->` on the line before a block leaves it out. A ```toml block
that begins with `# NAME.toml` is there as that file.
"""

import io
import os
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import chdir, redirect_stdout
from pathlib import Path

from click.testing import CliRunner

from sqlmine.cli import main

ROOT = Path(__file__).parents[2]
BLOCK = re.compile(r"^(<!-- not run -->\n)?```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^(?:\$ )?((?:.*\| )?sqlmine .*)\n(Error:)?", re.MULTILINE)


def examples(page):
    """(line, language, code, the output shown) of each block that is to run."""
    text = page.read_text(encoding="utf-8")
    blocks = list(BLOCK.finditer(text))
    shown = [block[3] if block[2] == "text" else "" for block in blocks[1:]]
    return [
        (text.count("\n", 0, block.start(3)), block[2], block[3], output)
        for block, output in zip(blocks, [*shown, ""], strict=False)
        if not block[1] and (block[2] == "python" or _commands(block[2], block[3]))
    ]


def run_examples(page, folder):
    """The variables that the page's Python leaves."""
    shutil.copytree(ROOT / "datasets", folder / "datasets")
    for block in BLOCK.finditer(page.read_text(encoding="utf-8")):
        if named := re.match(r"# (\w+\.toml)\n", block[3]):
            (folder / named[1]).write_text(block[3], encoding="utf-8")
    variables = {"__name__": "__main__"}
    with chdir(folder):
        for line, language, code, shown in examples(page):
            if language == "python":
                with redirect_stdout(io.StringIO()) as output:
                    exec(compile("\n" * line + code, str(page), "exec"), variables)
                assert shown in output.getvalue(), f"{page}:{line} prints\n{output.getvalue()}"
            for command, fails in _commands(language, code):
                status, errors = _run(command)
                assert bool(status) == bool(fails), f"{page}:{line}: {command}\n{errors}"
    return variables


def _commands(language, code):
    return COMMAND.findall(code.replace("\\\n", "")) if language in ("sh", "console") else []


def _run(command):
    """The exit status and standard error. Only what needs a shell gets a process."""
    if not re.search(r"[|<>&$;]", re.sub(r"'[^']*'|\"[^\"]*\"", "", command)):
        result = CliRunner().invoke(main, shlex.split(command, comments=True)[1:])
        return result.exit_code, result.stderr
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    done = subprocess.run(
        ["bash", "-o", "pipefail", "-c", command],
        env={**os.environ, "PATH": path},
        capture_output=True,
        text=True,
    )
    return done.returncode, done.stderr

"""Runs the examples in the docs, a page at a time, in a folder that holds a copy of datasets/.

A page's ```python blocks share their variables. Of its ```sh and ```console blocks, the `sqlmine`
commands run; one that is followed by "Error:" must fail. `<!-- not run -->` on the line before a
block leaves it out.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from sqlmine.cli import main

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "datasets/README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^(<!-- not run -->\n)?```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^(?:\$ )?((?:.*\| )?sqlmine .*)\n(Error:)?", re.MULTILINE)


def examples(page):
    """(line, language, code) of each block that is to run."""
    text = page.read_text(encoding="utf-8")
    return [
        (text.count("\n", 0, block.start(3)), block[2], block[3])
        for block in BLOCK.finditer(text)
        if not block[1] and (block[2] == "python" or commands(block[2], block[3]))
    ]


def commands(language, code):
    return COMMAND.findall(code.replace("\\\n", "")) if language in ("sh", "console") else []


def run(command):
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


def name(page):
    return str(page.relative_to(ROOT))


@pytest.mark.parametrize("page", list(filter(examples, PAGES)), ids=name)
def test_examples_run(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "datasets", tmp_path / "datasets")
    monkeypatch.chdir(tmp_path)
    variables = {"__name__": "__main__"}
    for line, language, code in examples(page):
        if language == "python":
            exec(compile("\n" * line + code, str(page), "exec"), variables)
        for command, fails in commands(language, code):
            status, errors = run(command)
            assert bool(status) == bool(fails), f"{name(page)}:{line}: {command}\n{errors}"


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"`[^`\n]*`", "", BLOCK.sub("", page.read_text(encoding="utf-8")))
    targets = re.findall(r"\]\((?!\w+:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert [name(page) for page in PAGES[1:] if f"]({name(page)})" not in readme] == []


def test_the_example_shop_is_what_its_script_makes(tmp_path):
    subprocess.run([sys.executable, ROOT / "datasets/make_shop.py", tmp_path], check=True)
    for file in ("shop.csv", "products.csv"):
        assert (tmp_path / file).read_bytes() == (ROOT / "datasets" / file).read_bytes()

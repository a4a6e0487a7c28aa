"""The examples in the docs run and print what is shown, and the links lead somewhere."""

import re

import pytest
from doc_examples import BLOCK, ROOT, examples, run_examples

PAGES = [ROOT / "README.md", ROOT / "datasets/README.md", *sorted(ROOT.glob("docs/**/*.md"))]


def name(page):
    return page.relative_to(ROOT).as_posix()


def without_code(page):
    return BLOCK.sub("", page.read_text(encoding="utf-8"))


def anchors(page):
    """The headings, as GitHub spells them in a link."""
    headings = re.findall(r"(?m)^#+ (.*)", without_code(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


# test_tutorial.py runs the tutorial.
@pytest.mark.parametrize(
    "page", [p for p in PAGES if examples(p) and p.stem != "tutorial"], ids=name
)
@pytest.mark.slow
def test_examples_run(page, tmp_path):
    run_examples(page, tmp_path)


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"`[^`\n]*`", "", without_code(page))
    links = re.findall(r'(?:\]\(|<img src=")(?!\w+:)([^)"]+)', prose)
    assert [link for link in links if not leads_somewhere(page, link)] == []


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    listing = readme.partition("\n## Docs\n")[2]
    assert [name(page) for page in PAGES[1:] if f"]({name(page)})" not in listing] == []


def test_the_pages_that_the_source_names_exist():
    patterns = ("sqlmine/**/*.py", "sql/**/*.sql", "benchmarks/*.py")
    text = "\n".join(file.read_text(encoding="utf-8") for p in patterns for file in ROOT.glob(p))
    assert set(re.findall(r"docs/[\w/-]+\.md", text)) <= set(map(name, PAGES))

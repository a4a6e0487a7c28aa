"""The examples in the docs of release 863db9a still run.

Each file in examples/ holds the blocks of one page that ran in that release, unchanged. Never edit
them: if one fails, a user's code has broken.
"""

from pathlib import Path

import pytest
from doc_examples import examples, run_examples

PAGES = sorted(Path(__file__).with_name("examples").glob("*.md"))


@pytest.mark.slow
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_released_examples_run(page, tmp_path):
    assert examples(page)
    run_examples(page, tmp_path)

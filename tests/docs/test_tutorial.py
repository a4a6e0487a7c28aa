"""The figures that the tutorial states. tests/test_docs.py runs its commands."""

import re
from pathlib import Path

import pytest
from questions_oracle import rows

ROOT = Path(__file__).parents[2]


def test_the_tutorial_shows_what_its_code_prints(tmp_path, monkeypatch, capsys):
    page = (ROOT / "docs/tutorial.md").read_text(encoding="utf-8")
    (tmp_path / "datasets").symlink_to(ROOT / "datasets")
    monkeypatch.chdir(tmp_path)
    variables, printed = {}, ""
    for language, block in re.findall(r"(?ms)^```(python|text)\n(.*?)^```$", page):
        if language == "python":
            exec(block, variables)
            printed = capsys.readouterr().out
        else:
            assert block in printed

    shop = variables["shop"]
    assert len(shop.rules(min_count=20, max_consequent=1)) == 610
    assert len(variables["rules"]) == 374
    hit_rates = [row["hit_rate"] for row in rows(shop.evaluate(k=3, **variables["options"]))]
    assert hit_rates == pytest.approx([0.38, 0.24], abs=0.005)

"""The tutorial shows what its code prints, and the figures in its text are true."""

import pytest
from doc_examples import ROOT, run_examples
from questions_oracle import rows


@pytest.mark.slow
def test_the_tutorial_shows_what_its_code_prints(tmp_path, monkeypatch):
    variables = run_examples(ROOT / "docs/tutorial.md", tmp_path)
    monkeypatch.chdir(tmp_path)

    shop = variables["shop"]
    assert len(shop.rules(min_count=20, max_consequent=1)) == 610
    assert len(variables["rules"]) == 374
    hit_rates = [row["hit_rate"] for row in rows(shop.evaluate(k=3, **variables["options"]))]
    assert hit_rates == pytest.approx([0.38, 0.24], abs=0.005)

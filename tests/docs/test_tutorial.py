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
    best = rows(variables["add_ons"])[0]
    assert (best["antecedent"], best["consequent"]) == (["spaghetti"], ["parmesan"])
    assert (best["missed"], round(best["opportunity"])) == (242, 752)
    swaps = [
        (*row["items"], row["count"], round(row["expected"])) for row in rows(variables["swaps"])
    ]
    assert swaps == [("milk", "oat milk", 0, 79), ("butter", "margarine", 0, 19)]
    hit_rates = [row["hit_rate"] for row in rows(variables["scores"])]
    assert hit_rates == pytest.approx([0.39, 0.24, 0.38], abs=0.005)

"""Brute force, straight from the definitions. Itemsets are sorted tuples."""

from collections import Counter
from fractions import Fraction
from itertools import combinations

from hypothesis import strategies as st

KINDS = ["frequent", "closed", "maximal", "generators"]

small_baskets = st.lists(st.lists(st.sampled_from("abcdefg"), max_size=8), min_size=1, max_size=14)


def subsets(items):
    items = sorted(set(items))
    return (part for size in range(len(items) + 1) for part in combinations(items, size))


def counts(baskets, min_count=1):
    """Each frequent set with its count, the empty set included."""
    tally = Counter(part for basket in baskets for part in subsets(basket))
    return {items: count for items, count in tally.items() if count >= min_count}


def itemsets(baskets, min_count, kind="frequent"):
    frequent = counts(baskets, min_count)
    steps = [
        (part, whole) for whole in frequent if whole for part in combinations(whole, len(whole) - 1)
    ]
    level = [(part, whole) for part, whole in steps if frequent[part] == frequent[whole]]
    unfit = {
        "frequent": set(),
        "closed": {part for part, _ in level},
        "maximal": {part for part, _ in steps},
        "generators": {whole for _, whole in level},
    }[kind]
    return {items: count for items, count in frequent.items() if items and items not in unfit}


def rules(baskets, min_count, min_confidence, empty_antecedent=False):
    """(antecedent, consequent) -> (count, antecedent count, consequent count)."""
    frequent = counts(baskets, min_count)
    bar = Fraction(min_confidence).limit_denominator(10**6)
    found = {}
    for whole, count in frequent.items():
        for left in subsets(whole):
            right = tuple(item for item in whole if item not in left)
            if right and (left or empty_antecedent) and count >= bar * frequent[left]:
                found[left, right] = (count, frequent[left], frequent[right])
    return found


def itemsets_of(result):
    """A result in the form of `itemsets`. A repeated row fails."""
    found = {tuple(row["items"]): row["count"] for row in result.to_arrow().to_pylist()}
    assert len(found) == len(result)
    return found


def rules_of(result):
    """A result in the form of `rules`. A repeated row fails."""
    found = {
        (tuple(row["antecedent"]), tuple(row["consequent"])): (
            row["count"],
            row["antecedent_count"],
            row["consequent_count"],
        )
        for row in result.to_arrow().to_pylist()
    }
    assert len(found) == len(result)
    return found


def parse(text):
    """Baskets from shorthand: `ab*3 c -` is three of {a, b}, one {c} and an empty basket."""
    words = (word.partition("*") for word in text.split())
    return [list(items.strip("-")) for items, _, copies in words for _ in range(int(copies or 1))]

"""The bases by brute force, from their definitions, in the form of `oracle.rules`."""

import random
from fractions import Fraction

import oracle

BASES = ["duquenne-guigues", "proper", "non-transitive", "structural", "min-max"]


def random_baskets(seed):
    """Few items, some of which copy or follow others, so that closures are not trivial."""
    rng = random.Random(seed)
    items, density = "abcdefgh"[: rng.randint(3, 8)], rng.uniform(0.3, 0.8)
    baskets = [{i for i in items if rng.random() < density} for _ in range(rng.randint(3, 16))]
    for _ in range(rng.randint(0, 3)):
        *given, implied = rng.sample(items, rng.randint(1, 3))
        baskets = [basket | {implied} if basket >= set(given) else basket for basket in baskets]
    return [sorted(basket) for basket in baskets]


def closure(baskets, items):
    return set.intersection(*(set(basket) for basket in baskets if set(items) <= set(basket)))


def closed_sets(baskets, min_count):
    frequent = oracle.counts(baskets, min_count)
    return {items: n for items, n in frequent.items() if closure(baskets, items) == set(items)}


def covers(closed):
    nested = {(low, high) for low in closed for high in closed if set(low) < set(high)}
    return {
        (low, high)
        for low, high in nested
        if not any((low, middle) in nested and (middle, high) in nested for middle in closed)
    }


def basis(baskets, min_count, name, min_confidence, empty_antecedent=False):
    frequent, closed = oracle.counts(baskets, min_count), closed_sets(baskets, min_count)
    allowed = sorted((items for items in frequent if items or empty_antecedent), key=len)
    bar = Fraction(min_confidence).limit_denominator(10**6)

    def confident(lefts):
        return [
            (left, whole)
            for left in lefts
            for whole, count in closed.items()
            if set(left) < set(whole) and count >= bar * frequent[left]
        ]

    pairs = confident(items for items in allowed if items in closed)
    if name == "duquenne-guigues":
        pairs = []
        for items in (items for items in allowed if items not in closed):
            if all(set(whole) <= set(items) for part, whole in pairs if set(part) < set(items)):
                pairs.append((items, tuple(sorted(closure(baskets, items)))))
    elif name == "non-transitive":
        pairs = covers(closed).intersection(pairs)
    elif name == "structural":
        best_last = sorted(pairs, key=lambda pair: (closed[pair[0]], pair[0]), reverse=True)
        pairs = {whole: (left, whole) for left, whole in best_last}.values()
    elif name == "min-max":
        pairs = confident(
            items
            for items in allowed
            if all(frequent[part] > frequent[items] for part in allowed if set(part) < set(items))
        )
    sides = ((left, tuple(i for i in whole if i not in left), whole) for left, whole in pairs)
    return {(x, y): (frequent[whole], frequent[x], frequent[y]) for x, y, whole in sides}

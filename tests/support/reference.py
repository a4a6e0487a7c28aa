"""Counting, contrasting and recommending, straight from the definitions."""

import hashlib
import math
from collections import Counter
from fractions import Fraction


def counts(baskets, left, right):
    """Of a rule: the baskets with both sides, with the antecedent, and with the consequent."""
    sets = [set(basket) for basket in baskets]
    return tuple(sum(set(part) <= held for held in sets) for part in ([*left, *right], left, right))


def upper_tail(a, b, c, d):
    ways = sum(math.comb(a + c, k) * math.comb(b + d, a + b - k) for k in range(a, a + b + 1))
    return Fraction(ways, math.comb(a + b + c + d, a + b))


def recommended(rules, cart, k):
    """(item, antecedent, consequent), where an earlier row of `rules` beats a later one."""
    picks = {}
    for rule in rules:
        if set(rule["antecedent"]) <= set(cart):
            for item in sorted(set(rule["consequent"]) - set(cart)):
                picks.setdefault(item, (item, rule["antecedent"], rule["consequent"]))
    return list(picks.values())[:k]


def digest(*parts):
    return hashlib.md5(":".join(map(str, parts)).encode()).hexdigest()


def split(baskets, holdout, seed, may_offer=lambda item: True):
    """From {key: items} to the baskets to mine and the trials, {key: (cart, hidden item)}."""
    aside = {key for key in baskets if int(digest(seed, key), 16) < holdout * 16**32}
    trials = {}
    for key in aside:
        drawn = sorted(set(baskets[key]), key=lambda item: digest(seed, key, item))
        hidden = next(filter(may_offer, drawn), None)
        if len(drawn) > 1 and hidden is not None:
            trials[key] = [item for item in drawn if item != hidden], hidden
    return [items for key, items in baskets.items() if key not in aside], trials


def best_sellers(baskets, cart, k):
    sold = Counter(item for basket in baskets for item in set(basket))
    return sorted(sold.keys() - set(cart), key=lambda item: (-sold[item], digest(item)))[:k]


def outcome(method, trials):
    """A row of an evaluation, from (recommended items, hidden item) pairs."""
    places = [items.index(hidden) + 1 for items, hidden in trials if hidden in items]
    return {
        "method": method,
        "carts": len(trials),
        "served": sum(bool(items) for items, _ in trials),
        "hits": len(places),
        "hit_rate": len(places) / len(trials),
        "reciprocal_rank": sum(1 / place for place in places) / len(trials),
    }


def rows(result):
    return result.to_arrow().to_pylist()

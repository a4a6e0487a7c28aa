"""Counting, contrasting and recommending, straight from the definitions."""

import hashlib
import math
from collections import Counter, defaultdict
from fractions import Fraction
from itertools import permutations
from statistics import NormalDist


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


def split(baskets, holdout, seed, may_offer=lambda item: True, aside=None):
    """From {key: items} to the baskets to mine and the trials, {key: (cart, hidden item)}."""
    aside = aside or {key for key in baskets if int(digest(seed, key), 16) < holdout * 16**32}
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


def neighbours(baskets, cart, k, may_offer=lambda item: True):
    """Each item of the cart gives its cosine to its 20 nearest. Ties go to the strongest vote."""
    sold = Counter(item for basket in baskets for item in set(basket))
    met = Counter(pair for basket in baskets for pair in permutations(set(basket), 2))
    votes = defaultdict(list)
    for own in cart:
        near = [
            (-count / math.sqrt(sold[own] * sold[other]), -count / sold[own], other)
            for (item, other), count in met.items()
            if item == own and may_offer(other)
        ]
        for rank, (cosine, _, other) in enumerate(sorted(near)[:20]):
            votes[other].append((cosine, own, rank))

    def standing(item):
        return sum(round(cosine * 1e9) for cosine, *_ in votes[item]), min(votes[item])

    return sorted(votes.keys() - set(cart), key=standing)[:k]


def wilson(share, trials):
    z = NormalDist().inv_cdf(0.975)
    reach = z * math.sqrt(share * (1 - share) / trials + z * z / 4 / trials**2)
    return [(share + z * z / 2 / trials + side) / (1 + z * z / trials) for side in (-reach, reach)]


def outcome(method, trials):
    """A row of an evaluation, from (recommended items, hidden item) pairs."""
    places = [items.index(hidden) + 1 for items, hidden in trials if hidden in items]
    low, high = wilson(len(places) / len(trials), len(trials))
    return {
        "method": method,
        "carts": len(trials),
        "served": sum(bool(items) for items, _ in trials),
        "hits": len(places),
        "hit_rate": len(places) / len(trials),
        "reciprocal_rank": sum(1 / place for place in places) / len(trials),
        "hit_rate_low": low,
        "hit_rate_high": high,
    }


def rows(result):
    return result.to_arrow().to_pylist()

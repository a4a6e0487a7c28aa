"""Options drawn together, from mining to reuse of the saved rules, against brute force.

SQLMINE_EXAMPLES multiplies the seeds: 160 runs ten times as many.
"""

import itertools

import oracle
import pytest
import reference
from drawn_cases import Case, covers
from hypothesis import settings

import sqlmine

THRESHOLDS = {"min_count": 2, "min_confidence": 0.5, "max_length": 3, "max_consequent": 1}
COUNTS = ("count", "antecedent_count", "consequent_count")
FORMATS = ("parquet", "csv", "json", "jsonl")
SELECTIONS = {
    "containing": lambda item, left, right: item in left + right,
    "not_containing": lambda item, left, right: item not in left + right,
    "consequent": lambda item, left, right: right == (item,),
    "not_antecedent": lambda item, left, right: item not in left,
}


def seeds(engine, usual):
    """All but the first two are slow."""
    return [
        pytest.param(engine, seed, marks=[pytest.mark.slow] if seed > 1 else [])
        for seed in range(max(1, usual * settings().max_examples // 16))
    ]


@pytest.fixture
def case(engine, seed, tmp_path):
    if engine.name == "postgres":
        engine.sql(
            "CREATE COLLATION IF NOT EXISTS any_case"
            " (provider = icu, locale = 'und-u-ks-level2', deterministic = false)"
        )
    return Case.drawn(engine, seed, tmp_path)


@pytest.mark.parametrize(
    ("engine", "seed"), seeds("duckdb", 10) + seeds("postgres", 5), indirect=["engine"]
)
def test_every_call_agrees_with_brute_force(case, tmp_path):
    with case.opened(0) as before, case.opened(1) as after:
        check_itemsets(case, before)
        check_selection(case, before)
        rules = check_saved(case, check_rules(case, before), tmp_path / "mined")
        check_saved(case, check_rescore(case, rules, after), tmp_path / "rescored")
        check_recommend(case, rules, after)
        check_holding(case, after)
        check_contrast(case, before, after)
        if not (case.grouped or case.levels):
            check_lattice(case, before, tmp_path)


@pytest.mark.parametrize(("engine", "seed"), seeds("spark", 1), indirect=["engine"])
def test_saved_rules_agree_with_brute_force(case, tmp_path):
    """Fewer calls, as each takes seconds on Spark."""
    rules = check_saved(case, check_rules(case, case.opened(0)), tmp_path / "mined")
    check_recommend(case, rules, case.opened(1))


def check_itemsets(case, source):
    kind = "frequent" if case.levels == "all" else case.draw.choice(oracle.KINDS)
    rows = reference.rows(source.itemsets(min_count=1, kind=kind, **case.taxonomy))
    found = unique(((group(case, row), items(case, row, "items")), row["count"]) for row in rows)
    if case.bins and kind != "frequent":  # the rows may not show every range
        ranges = ranges_of(case, source)
    else:
        ranges = {item for _, some in found for item in some if item.startswith("x=")}
    assert found == {
        (part, some): count
        for part, baskets in by_group(case.baskets(0), ranges).items()
        for some, count in oracle.itemsets(baskets, 1, kind).items()
        if not case.restates_taxonomy(some)
    }


def check_rules(case, source):
    rules = source.rules(**THRESHOLDS, **case.taxonomy)
    assert counted(case, rules) == expected_rules(case, 0, ranges_of(case, source))
    return rules


def check_selection(case, source):
    ranges = ranges_of(case, source)
    sold = {item for basket in case.baskets(0) for item in basket.items}
    # No category beside items, as its term would also take in what is under it.
    terms = ranges or [item for item in sold if not item.startswith("kind=")]
    chosen = case.draw.choice(sorted(terms))
    option = case.draw.choice(list(SELECTIONS))
    found = source.rules(**THRESHOLDS, **case.taxonomy, **{option: case.term(chosen)})
    assert counted(case, found) == {
        (part, left, right): numbers
        for (part, left, right), numbers in expected_rules(case, 0, ranges).items()
        if SELECTIONS[option](chosen, left, right)
    }


def check_lattice(case, source, folder):
    source.lattice(min_count=2).save(folder / "saved.lattice")
    rules = sqlmine.load(folder / "saved.lattice").rules(**THRESHOLDS)
    assert counted(case, rules) == expected_rules(case, 0, ranges_of(case, source))


def check_saved(case, rules, stem):
    path = stem.with_suffix(f".{case.draw.choice(FORMATS)}")
    rules.write(path)
    loaded = sqlmine.load(path)
    assert list(counted(case, loaded).items()) == list(counted(case, rules).items())
    return loaded


def check_rescore(case, rules, source):
    rescored = source.rescore(rules, **case.taxonomy)
    found = list(counted(case, rescored).items())
    assert found == [(rule, counts(case, 1, rule)) for rule in counted(case, rules)]
    return rescored


def check_recommend(case, rules, source):
    found = {}
    for row in reference.rows(sqlmine.recommend(rules, source, k=2, **case.taxonomy)):
        offer = (case.item(row["item"], row.get("item_id")), *rule_of(case, row)[1:])
        found.setdefault((key(case, row), group(case, row)), []).append(offer)
    expected, ranked = {}, list(counted(case, rules))
    for basket in case.baskets(1):
        own = [rule for rule in ranked if rule[0] == basket.group]
        cart = [item for _, left, right in own for item in left + right if basket.holds(item)]
        sides = [{"antecedent": left, "consequent": right} for _, left, right in own]
        if offers := reference.recommended(sides, cart, 2):
            expected[basket.key, basket.group] = offers
    assert found == expected


def check_holding(case, source):
    baskets = case.baskets(1)
    sold = ranges_of(case, source) or {item for basket in baskets for item in basket.items}
    held, *lacking = case.draw.sample(sorted(sold), min(len(sold), case.draw.randint(1, 3)))
    found = source.holding([case.term(held)], lacking=[*map(case.term, lacking)], **case.taxonomy)
    rows = reference.rows(found)
    assert unique(((key(case, r), group(case, r)), r.get("weight", 1)) for r in rows) == {
        (basket.key, basket.group): basket.weight
        for basket in baskets
        if basket.holds(held) and not any(map(basket.holds, lacking))
    }


def check_contrast(case, before, after):
    rows = reference.rows(before.contrast(after, **THRESHOLDS, **case.taxonomy))
    found = unique((rule_of(case, row), row) for row in rows)
    ranges = {item for _, left, right in found for item in left + right if item.startswith("x=")}
    for line in case.lines:
        assert sum(covers(item, line.x) for item in ranges) <= 1, "The sides are cut apart."
    passing = [expected_rules(case, side, ranges) for side in (0, 1)]
    assert found.keys() == passing[0].keys() | passing[1].keys()
    for rule, row in found.items():
        for side, name in enumerate(["before", "after"]):
            assert tuple(row[f"{count}_{name}"] for count in COUNTS) == counts(case, side, rule)
        assert (row["change"] == "appeared") == (rule not in passing[0])
        assert (row["change"] == "vanished") == (rule not in passing[1])


def expected_rules(case, side, ranges):
    return {
        (part, left, right): found
        for part, baskets in by_group(case.baskets(side), ranges).items()
        for (left, right), found in oracle.rules(baskets, 2, 0.5).items()
        if len(left) < 3 and len(right) == 1 and not case.restates_taxonomy(left + right)
    }


def counts(case, side, rule):
    part, left, right = rule
    return reference.counts(by_group(case.baskets(side), left + right)[part], left, right)


def by_group(baskets, ranges):
    """Each group's baskets as lists of items. A weighted one is repeated."""
    found = {}
    for basket in baskets:
        held = [*basket.items, *filter(basket.holds, ranges)]
        found.setdefault(basket.group, []).extend(itertools.repeat(held, basket.weight))
    return found


def ranges_of(case, source):
    if not case.bins:
        return set()
    singles = source.itemsets(min_count=1, max_length=1, containing="x=*")
    return {row["items"][0] for row in reference.rows(singles)}


def counted(case, rules):
    rows = reference.rows(rules)
    return unique((rule_of(case, row), tuple(row[name] for name in COUNTS)) for row in rows)


def rule_of(case, row):
    return group(case, row), items(case, row, "antecedent"), items(case, row, "consequent")


def items(case, row, column):
    ids = row.get(f"{column.removesuffix('s')}_ids") or [None] * len(row[column])
    return tuple(sorted(itertools.starmap(case.item, zip(row[column], ids, strict=True))))


def group(case, row):
    return case.types["g"].number(row["g"]) if case.grouped else None


def key(case, row):
    return tuple(case.types[column].number(row[column]) for column in case.keys)


def unique(pairs):
    """A dict, where no key may come twice."""
    pairs = list(pairs)
    assert len(dict(pairs)) == len(pairs)
    return dict(pairs)

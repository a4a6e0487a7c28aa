"""Adds to each row the value of its items, and of the whole baskets, where it is held."""

from dataclasses import replace

from sqlmine.itemsets.counting import match_sets
from sqlmine.questions.asking import VALUES
from sqlmine.questions.listing import Listing
from sqlmine.questions.scene import Scene


def with_values(scene: Scene, listing: Listing, by: str | None) -> Listing:
    work, local, lines = scene.work, scene.work.local, scene.source.lines
    cut = bool(listing.top) and by not in VALUES  # rows outside the top need no value
    rows = local.table("questions/money/rows", listing=listing, cut=cut)
    with work.phase("mine"):
        matches = match_sets(
            work, scene.data, scene.items, local.table("questions/money/sets", rows=rows)
        )
        parts = {"sets": matches.sets, "labels": scene.legend.labels, "paths": scene.paths}
        atoms = local.table("questions/money/atoms", **parts)
        members = local.table("questions/money/members", atoms=atoms, **parts)
        with work.phase("load"):
            worth = work.basket_table(
                "questions/money/worth",
                lines=lines.table,
                codes=scene.source_codes,
                atoms=work.ship(atoms),
                weighted=lines.weighted,
            )
        sums = work.summarise(
            "questions/money/sums", holders=matches.holders, members=work.ship(members), worth=worth
        )
    valued = local.table("questions/money/valued", rows=rows, sets=matches.sets, sums=sums)
    return replace(listing, rows=valued, columns=(*listing.columns, *VALUES))

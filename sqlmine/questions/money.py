"""Adds to each row the value of its items, and of the whole baskets, where it is held."""

from dataclasses import replace

from sqlmine.itemsets import counting
from sqlmine.questions.asking import VALUES
from sqlmine.questions.listing import Listing
from sqlmine.questions.scene import Scene


def with_values(scene: Scene, listing: Listing, by: str | None) -> Listing:
    work, local, lines = scene.work, scene.work.local, scene.source.lines
    cut = bool(listing.top) and by not in VALUES  # rows outside the top need no value
    rows = local.table("questions/money/rows", listing=listing, cut=cut)
    with work.phase("mine"):
        trie = counting.Trie.of(work, local.table("questions/money/sets", rows=rows), scene.items)
        parts = {"sets": trie.sets, "labels": scene.legend.labels, "paths": scene.paths}
        atoms = local.table("questions/money/atoms", **parts)
        members = local.table("questions/money/members", atoms=atoms, **parts)
        with work.phase("load"):
            worth = work.basket_table(
                "questions/money/worth",
                baskets=counting.pack(work, scene.data, scene.items, trie, every_item=False),
                lines=lines.table,
                codes=scene.source_codes,
                atoms=work.ship(atoms),
                weighted=lines.weighted,
            )
        holders = counting.holders(work, worth, trie, "atoms", "worths", "total")
        sums = work.summarise("questions/money/sums", holders=holders, members=work.ship(members))
    valued = local.table("questions/money/valued", rows=rows, sets=trie.sets, sums=sums)
    return replace(listing, rows=valued, columns=(*listing.columns, *VALUES))

"""Writes the files beside it. Run it from the repository's root, with release 863db9a installed.

They stand for what users have saved, so a later version must never write them again.
"""

from pathlib import Path

from released_sources import SOURCES, THRESHOLDS

HERE = Path(__file__).parent

for name, baskets in SOURCES.items():
    rules = baskets().rules(**THRESHOLDS[name], min_confidence=0.8)
    itemsets = baskets().itemsets(**THRESHOLDS[name], kind="maximal", min_length=2)
    for suffix in ("parquet", "csv", "json", "jsonl") if name == "plain" else ("parquet", "csv"):
        rules.write(HERE / f"{name}_rules.{suffix}")
        itemsets.write(HERE / f"{name}_itemsets.{suffix}")
    if name != "groups":
        baskets().lattice(**THRESHOLDS[name]).save(HERE / f"{name}.lattice")

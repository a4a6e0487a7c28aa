"""The words that options take. This loads quickly, so the command line's help can use it."""

from collections.abc import Sequence
from typing import Any, Literal

Kind = Literal["frequent", "closed", "maximal", "generators"]
Basis = Literal["all", "duquenne-guigues", "proper", "non-transitive", "structural", "min-max"]
Algorithm = Literal["auto", "apriori", "apriori-close", "closure", "max-closure", "alt-max-closure"]
ListedCorrection = Literal["bonferroni", "holm", "benjamini-hochberg"]
Correction = Literal["search-space", ListedCorrection]
Layout = Literal["long", "baskets", "onehot", "attributes"]
InputFormat = Literal["csv", "tsv", "parquet", "jsonl", "xlsx", "dat", "arff", "cxt"]
Share = Literal["confidence", "support"]
Contrasted = Literal["rules", "items"]
Side = Literal["antecedent", "consequent"]
SubstituteOrder = Literal["p", "lift"]
DependencyKind = Literal["minimal", "keys", "cover"]

Terms = Any  # an item or a pattern, or a list of them
Level = str | int | Sequence[str | int] | None

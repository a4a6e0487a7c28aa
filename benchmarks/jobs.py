"""The jobs of the benchmark.

A table has a high, a middle and a low threshold, which give about a thousand, fifty thousand and
a million rows. The kinds take turns. Jobs that are held out were never used to tune the engine.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Job:
    table: str
    min_count: int
    kind: str = "frequent"  # or closed, maximal, generators, pairs, rules
    min_confidence: float = 0.5  # for rules, which have one item on the right, as pyfim's do
    baskets: int | None = None  # in the table, for the peers that take a share of them

    @property
    def name(self):
        return f"{self.table} {self.min_count} {self.kind}"


def jobs(table, *thresholds):
    return [Job(table, min_count, kind) for min_count, kind in thresholds]


AS_IT_IS = [
    *jobs("online_retail", (266, "maximal"), (85, "rules"), (49, "closed")),
    *jobs("online_retail_customers", (160, "rules"), (66, "closed"), (42, "frequent")),
    *jobs("retail", (321, "frequent"), (22, "generators"), (6, "rules")),
    *jobs("fruithut", (372, "closed"), (20, "maximal"), (5, "frequent")),
    *jobs("BMS-WebView-1", (106, "generators"), (39, "frequent"), (20, "closed")),
    *jobs("groceries", (10, "rules"), (4, "closed"), (2, "frequent")),
]
WAREHOUSE = [
    *jobs("online_retail_x20", (4_000, "frequent"), (1_000, "rules"), (500, "closed")),
    *jobs("retail_x10", (2_400, "rules"), (140, "closed"), (25, "frequent")),
    *jobs("fruithut_x15", (4_000, "closed"), (220, "frequent"), (32, "generators")),
    *jobs("quest_1m", (5_200, "maximal"), (1_200, "rules"), (52, "frequent")),
    *jobs("quest_120_items", (12_000, "frequent"), (1_100, "closed"), (125, "frequent")),
]
HELD_OUT = [
    *jobs("online_retail_customers_x15", (2_000, "closed"), (800, "maximal"), (510, "frequent")),
    *jobs("groceries_x300_untidy", (10_000, "generators"), (500, "rules"), (170, "closed")),
    *jobs("online_retail_x20", (2_000, "closed")),
    *jobs("retail_x10", (60, "maximal")),
    *jobs("fruithut_x180", (5_000, "frequent")),
    *jobs("quest_t25", (6_300, "rules"), (1_000, "frequent"), (200, "closed")),
    *jobs("zipf_untidy", (2_500, "frequent"), (120, "pairs"), (40, "frequent")),
    *jobs("quest_1m", (300, "generators")),
    *jobs("quest_10m", (25_000, "frequent")),
]
BESIDE_MLXTEND = [Job("T10I4D100K", 100), Job("T10I4D100K", 100, "rules", 0.8)]

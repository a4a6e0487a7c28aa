"""Writes rules or itemsets as a PMML 4.4 AssociationModel."""

from typing import IO

import pyarrow as pa
import pyarrow.compute as pc

from sqlmine.errors import OutputError
from sqlmine.output import text
from sqlmine.output.record import RecordedRows

OPENING = """<?xml version="1.0" encoding="UTF-8"?>
<PMML xmlns="http://www.dmg.org/PMML-4_4" version="4.4">
<Header><Application name="sqlmine"/></Header>
<DataDictionary numberOfFields="2">
<DataField name="basket" optype="categorical" dataType="string"/>
<DataField name="item" optype="categorical" dataType="string"/>
</DataDictionary>
<AssociationModel functionName="associationRules" numberOfTransactions="{baskets}" \
minimumSupport="{support}" minimumConfidence="{confidence}" \
numberOfItems="{items}" numberOfItemsets="{itemsets}" numberOfRules="{rules}">
<MiningSchema>
<MiningField name="basket" usageType="group"/>
<MiningField name="item" usageType="active"/>
</MiningSchema>
<Output>
<OutputField name="recommendation" optype="categorical" dataType="string" feature="ruleValue" \
ruleFeature="consequent" algorithm="exclusiveRecommendation" rankBasis="confidence"/>
</Output>
"""
CLOSING = b"</AssociationModel>\n</PMML>\n"
NOT_IN_XML = r"[\x00-\x08\x0b\x0c\x0e-\x1f\x{fffe}\x{ffff}]"


def write_pmml(result: RecordedRows, stream: IO[bytes]) -> None:
    table, run = result.to_arrow(), result.run
    if "confidence" in table.column_names:
        # The schema demands a number, also of a rescored rule whose antecedent is in no basket.
        place = table.column_names.index("confidence")
        table = table.set_column(place, "confidence", table["confidence"].fill_null(0))
    with text.workspace(result.origin.resources) as work:
        elements = text.query(work, "output/pmml", _as_rules(table, run.baskets))
    if pc.any(pc.match_substring_regex(elements["line"], NOT_IN_XML)).as_py():
        raise OutputError("An item has a control character, which XML forbids. Write .parquet.")
    items, itemsets, rules = (
        pc.sum(pc.equal(elements["part"], part), min_count=0).as_py() for part in (1, 2, 3)
    )
    lowest = pc.min(table["confidence"]).as_py() if rules else 0
    opening = OPENING.format(
        baskets=run.baskets,
        support=min(1, run.min_count / max(1, run.baskets)),
        confidence=run.settings.get("min_confidence") or lowest,
        items=items,
        itemsets=itemsets,
        rules=rules,
    )
    stream.writelines([opening.encode(), *text.joined(elements["line"]), CLOSING])


def _as_rules(table: pa.Table, baskets: int) -> pa.Table:
    """The columns that `sql/output/pmml.sql` reads."""
    names = table.column_names
    if names[:3] == ["items", "count", "support"]:
        nothing = pa.nulls(len(table), pa.float64())
        no_items = pa.nulls(len(table), table["items"].type)
        columns = [table["items"], no_items, table["support"], *[nothing] * 4]
    elif names[:3] == ["antecedent", "consequent", "count"]:
        sides = [table["antecedent_count"], table["consequent_count"]]
        supports = [pc.divide(count, pa.scalar(baskets or None, pa.float64())) for count in sides]
        columns = [*table.columns[:2], *supports]
        columns += [table["support"], table["confidence"], table["lift"]]
    else:
        raise OutputError("PMML holds only rules or itemsets, without groups. Write .parquet.")
    columns.append(pa.arange(1, len(table) + 1))
    return pa.table(columns, names=[str(position) for position in range(len(columns))])

from contextlib import ExitStack
from functools import partial
from typing import Any

import click

import sqlmine
from sqlmine.cli.engine_options import engine_options
from sqlmine.cli.options import given
from sqlmine.cli.output import Output, output_options
from sqlmine.cli.question_options import asked
from sqlmine.cli.rule_params import rule_params
from sqlmine.cli.saved_rules import saved_rules
from sqlmine.cli.source_options import source_options
from sqlmine.errors import UsageError

TAXONOMY = ("taxonomy", "parents", "level")


@click.command(params=rule_params())
@click.option(
    "--rules", metavar="FILE|TABLE", help="Saved rules.  [default: mine them from SOURCE]"
)
@click.option("--cart", multiple=True, metavar="ITEM", help="An item of one cart. Repeatable.")
@click.option("-k", "--k", type=int, metavar="N", help="Most items for a cart.  [default: 5]")
@source_options
@engine_options
@output_options
def recommend(
    rules: str | None,
    cart: tuple[str, ...],
    k: int | None,
    mining: dict[str, Any],
    output: Output,
    **source: Any,
) -> None:
    """Recommend items that a cart lacks, each with its rule.

    The carts are the baskets of SOURCE, unless --cart gives one.
    """
    options = {name: mining[name] for name in TAXONOMY if name in mining} | given({"k": k})
    if rules and (unused := sorted(mining.keys() - {*TAXONOMY, "by"})):
        raise UsageError(f"With --rules nothing is mined. Leave out {unused[0]}=.")
    saved = saved_rules(rules, source) if rules else None
    used = set() if isinstance(saved, str) else {"con"}
    if rules and cart and (unused := sorted(given(source).keys() - used)):
        name = "SOURCE" if "source" in unused else f"{unused[0]}="
        raise UsageError(f"With --rules and --cart no baskets are read. Leave out {name}.")
    if cart and output.into:
        raise UsageError("The result for --cart cannot go --into a table. Use --output FILE.")
    with ExitStack() as stack:
        baskets: Any = None if rules and cart else stack.enter_context(output.baskets(source))
        mined = None if rules else baskets.rules(**asked(mining))
        if mined is None:
            options["by"] = mining.get("by")
        else:
            from sqlmine.output.record import summarise

            for line in summarise(mined):
                output.tell(line)
        carts = list(cart) or baskets
        output.mine(partial(sqlmine.recommend, saved if rules else mined, carts), options)

"""What `itemsets` and `rules` share: put the question to baskets or to a saved lattice."""

from typing import Any

from sqlmine.cli.dry_run import show_estimate
from sqlmine.cli.lattice import saved_lattice
from sqlmine.cli.output import Output
from sqlmine.cli.question_options import asked
from sqlmine.errors import UsageError


def ask(
    method: str, source: dict[str, Any], mining: dict[str, Any], output: Output, *, dry_run: bool
) -> None:
    lattice = saved_lattice(output, source)
    if lattice is not None:
        if dry_run:
            raise UsageError("A saved lattice is mined already: leave out --dry-run.")
        output.mine(getattr(lattice, method), mining)
    elif dry_run:
        show_estimate(output.baskets(source), mining, output)
    else:
        output.mine(getattr(output.baskets(source), method), asked(mining, output))

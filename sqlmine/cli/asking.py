"""What `itemsets` and `rules` share: put the question to baskets or to a saved lattice."""

from typing import Any

from sqlmine.cli.dry_run import dry_run_option, show_estimate
from sqlmine.cli.engine_options import engine_options
from sqlmine.cli.lattice import saved_lattice
from sqlmine.cli.options import search_options, stack
from sqlmine.cli.output import Output, output_options
from sqlmine.cli.question_options import asked
from sqlmine.cli.source_options import source_options
from sqlmine.errors import UsageError

asking_options = stack(
    search_options, dry_run_option, source_options, engine_options, output_options
)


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
        output.mine(getattr(output.baskets(source), method), asked(mining))

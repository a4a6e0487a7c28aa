"""The settings under which PostgreSQL gives a statement on unlogged scratch to several processes.

Its planner takes a table of arrays for cheap, since it does not know how many rows they unnest to.
"""

from collections.abc import Mapping

from sqlmine.model import Hints

MOST_SHARES = 4  # a UNION ALL of more parts gets fewer processes than it has parts
LEAST_MEMORY = 64  # kilobytes

IN_SCANS = {
    "parallel_setup_cost": "100",
    "parallel_tuple_cost": "0.002",
    "min_parallel_table_scan_size": "256kB",
    "enable_parallel_hash": "off",  # it needs shared memory, of which a container has little
}
# With no parallel scan on offer, each share goes whole to one process, which finishes its groups.
IN_SHARES = {
    **IN_SCANS,
    "parallel_setup_cost": "0",
    "parallel_tuple_cost": "0.06",  # too dear to send on rows that are yet to be grouped
    "min_parallel_table_scan_size": "1TB",
}


def settings(usual: Mapping[str, str], hints: Hints) -> dict[str, str]:
    """What to set for one statement, beside the usual. Its shares divide the memory."""
    if hints.shares == 1:
        return IN_SCANS
    memory = max(int(usual["work_mem"]) // hints.shares, LEAST_MEMORY)
    # The planner expects the leader to take no share, and would see no gain in a single worker.
    workers = max(hints.shares - 1, 2)
    return {**IN_SHARES, "work_mem": str(memory), "max_parallel_workers_per_gather": str(workers)}

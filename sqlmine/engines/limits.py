"""Checks the resources that a caller grants, and finds what the process may use."""

import re
import sys

from sqlmine.errors import UsageError
from sqlmine.model import Resources
from sqlmine.thresholds import check_whole

SIZE = re.compile(r"\s*(\d+(?:\.\d+)?)\s*([kmgtp])(i?)b?\s*", re.IGNORECASE)
LIBRARY_ADDRESS_SPACE = 3 * 2**29  # what Python, Arrow and DuckDB map before any work


def check(resources: Resources) -> None:
    if resources.memory_limit is not None:
        to_bytes(resources.memory_limit)
    check_whole("threads", resources.threads)
    timeout = resources.timeout
    if timeout is not None and not (isinstance(timeout, int | float) and timeout > 0):
        raise UsageError(f"timeout= must be a number of seconds above 0, not {timeout!r}.")


def to_bytes(size: str) -> int:
    match = SIZE.fullmatch(str(size))
    if not match or not float(match[1]):
        raise UsageError(f"memory_limit= must be a size such as '500MB' or '4GB', not {size!r}.")
    number, unit, binary = match.groups()
    return int(float(number) * (1024 if binary else 1000) ** ("kmgtp".index(unit.lower()) + 1))


def memory_under_cap() -> int | None:
    """Bytes that DuckDB can safely take under `ulimit -v` or `-d`, which it does not look at."""
    if sys.platform == "win32":
        return None
    import resource

    caps = {resource.getrlimit(kind)[0] for kind in (resource.RLIMIT_AS, resource.RLIMIT_DATA)}
    cap = min(caps - {resource.RLIM_INFINITY}, default=None)
    # Half is left for the result and for what DuckDB allocates without counting it.
    return None if cap is None else max(cap - LIBRARY_ADDRESS_SPACE, cap // 4) // 2

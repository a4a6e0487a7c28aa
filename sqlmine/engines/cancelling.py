"""Stops a running statement on Ctrl-C, or when the run's time is up."""

import math
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

from sqlmine.errors import LimitError

T = TypeVar("T")

POLL_SECONDS = 0.1


class Deadline:
    """When the current call must end."""

    def __init__(self, timeout: float | None) -> None:
        self._timeout = math.inf if timeout is None else timeout
        self.restart()

    def restart(self) -> None:
        self._end = time.monotonic() + self._timeout

    def check(self, grace: float = 0) -> None:
        if time.monotonic() >= self._end + grace:
            raise LimitError(
                f"The run was cancelled at its timeout of {self._timeout:g} s. "
                "Raise timeout=, or ask for less with a higher min_support= or a max_length=."
            )


class CancellableThread:
    """Runs statements on a thread of their own.

    The caller's thread only waits, so it always sees Ctrl-C, which the drivers may sit on.
    """

    def __init__(self, cancel: Callable[[], object]) -> None:
        self._cancel = cancel
        self._worker = ThreadPoolExecutor(1, "sqlmine")

    def run(self, work: Callable[[], T], deadline: Deadline, grace: float = 0) -> T:
        """A statement under way at the deadline has `grace` seconds more to end by itself."""
        deadline.check()
        running = self._worker.submit(work)
        try:
            while wait([running], POLL_SECONDS).not_done:
                deadline.check(grace)
        finally:
            # Repeated, because an engine forgets a cancel that comes before the statement starts.
            while not (running.done() or running.cancel()):
                self._cancel()
                wait([running], POLL_SECONDS)
        return running.result()

    def close(self) -> None:
        self._worker.shutdown(wait=False)


NEVER = Deadline(None)  # for clean-up, which must run even after the time is up

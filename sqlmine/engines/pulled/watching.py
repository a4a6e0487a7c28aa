"""Stops a statement on Ctrl-C or at the timeout, though it blocks the caller's own thread.

Some drivers refuse any other thread, so here it is the watcher that gets a thread.
"""

import os
import select
import signal
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress

from sqlmine.engines.cancelling import POLL_SECONDS, Deadline
from sqlmine.errors import DatabaseError, LimitError

DONE = b"\0"  # the number of no signal


@contextmanager
def watched(cancel: Callable[[], None], deadline: Deadline) -> Iterator[None]:
    deadline.check()
    with ExitStack() as stack:
        bell, ear = map(stack.enter_context, socket.socketpair())
        bell.setblocking(False)
        usual = stack.enter_context(_signals_to(bell))
        watcher = threading.Thread(target=_watch, args=(ear, usual, cancel, deadline), daemon=True)
        watcher.start()
        stack.callback(watcher.join)
        stack.callback(bell.send, DONE)
        try:
            yield
        except DatabaseError:
            deadline.check()
            raise


@contextmanager
def _signals_to(bell: socket.socket) -> Iterator[int]:
    """Python writes a signal's number there at once. This yields where it did so before."""
    is_main = threading.current_thread() is threading.main_thread()
    usual = signal.set_wakeup_fd(bell.fileno()) if is_main else -1
    try:
        yield usual
    finally:
        if is_main:
            signal.set_wakeup_fd(usual)


def _watch(ear: socket.socket, usual: int, cancel: Callable[[], None], deadline: Deadline) -> None:
    """Signals still reach their `usual` listener."""
    while True:
        must_stop = False
        if select.select([ear], [], [], POLL_SECONDS)[0]:
            if (number := ear.recv(1)) == DONE:
                return
            must_stop = signal.SIGINT in number
            with suppress(OSError):
                os.write(usual, number)
        try:
            deadline.check()
        except LimitError:
            must_stop = True
        if must_stop:
            with suppress(Exception):  # the statement may have just ended
                cancel()

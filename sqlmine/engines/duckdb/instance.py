"""Opens DuckDB for a run, in memory or on a file that other runs may have open."""

import tempfile
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection as Connection

from sqlmine.engines import limits
from sqlmine.engines.cancelling import POLL_SECONDS, Deadline
from sqlmine.engines.duckdb import settings
from sqlmine.engines.names import double_quote, single_quote
from sqlmine.errors import DatabaseError, DataError, OutputError, UsageError
from sqlmine.model import Resources

RESERVED_NAMES = {"", "main", "memory", "system", "temp"}
LOCKED = ("Could not set lock", "used by another process", "already open in")  # POSIX, Windows


class Instance:
    """An in-memory DuckDB of our own, with a private spill folder.

    A database file is attached to it, not opened, so that its settings are ours and so that the
    file can stay read-only until there is a result to write.
    """

    def __init__(self, resources: Resources) -> None:
        self.users = 0
        self.writers = 0  # that wait for the readers; new ones queue behind them
        self.attached = self.writable = False
        self.readers: list[int] = []  # the threads that run a statement, or read a table in place
        try:
            self._spill = tempfile.TemporaryDirectory("", "sqlmine_", resources.temp_directory)
        except OSError as error:
            raise UsageError(
                f"Cannot spill to {resources.temp_directory or tempfile.gettempdir()!r}: "
                f"{error.strerror}. Set temp_directory= to a folder that exists and is writable."
            ) from error
        self.connection = duckdb.connect(
            config={"temp_directory": self._spill.name, "python_enable_replacements": False}
        )
        # DuckDB's own default, 80% of memory, already follows a container's limit.
        safe = limits.memory_under_cap()
        if safe and safe < limits.to_bytes(settings.current(self.connection, "memory_limit")):
            self.connection.execute(f"SET memory_limit = '{safe}B'")

    def attach(self, path: Path, *, writable: bool) -> None:
        name = _database_name(path)
        self.connection.execute(f"DETACH DATABASE IF EXISTS {name}")
        self.writable = False
        attach = f"ATTACH {single_quote(path)} AS {name}"
        try:
            self.connection.execute(f"{attach} (TYPE duckdb, READ_ONLY {not writable})")
        except duckdb.Error:
            if self.attached:  # its users go on reading
                self.connection.execute(f"{attach} (TYPE duckdb, READ_ONLY)")
            raise
        self.attached, self.writable = True, writable

    def close(self) -> None:
        self.connection.close()
        self._spill.cleanup()


# DuckDB lets one instance of a process write a file, so runs on the same file share theirs.
_instances: dict[Path, Instance] = {}
_lock = threading.Condition()


@contextmanager
def on_file(path: Path, resources: Resources) -> Iterator[Connection]:
    if not path.is_file():
        raise DataError(f"There is no database file {str(path)!r}. Check the path.")
    with ExitStack() as stack:
        with _explained(path, writable=False):
            try:
                connection = stack.enter_context(_attached(path.resolve(), resources))
            except duckdb.ResourceInUseException:  # the caller has it open: join that instance
                connection = stack.enter_context(duckdb.connect(path))
        yield connection


def make_writable(path: Path, deadline: Deadline) -> None:
    """Take the write lock on a file that a run has open, once no other thread is reading it."""
    with _lock, _explained(path, writable=True):
        instance = _instances.get(path.resolve())
        if instance is None:
            return
        instance.writers += 1
        try:
            while not instance.writable and set(instance.readers) - {threading.get_ident()}:
                deadline.check()
                _lock.wait(POLL_SECONDS)
            if not instance.writable:
                instance.attach(path.resolve(), writable=True)
        finally:
            instance.writers -= 1
            _lock.notify_all()


@contextmanager
def reading(path: Path | None) -> Iterator[None]:
    """Make other runs wait before they take the write lock on a file that this one has open.

    Taking it means attaching the file anew, which nothing that reads the file would survive.
    """
    with _lock:
        instance = _instances.get(path.resolve()) if path else None
        readers = instance.readers if instance else []
        thread = threading.get_ident()
        _lock.wait_for(lambda: not instance or not instance.writers or thread in readers)
        readers.append(thread)
    try:
        yield
    finally:
        with _lock:
            readers.remove(thread)
            _lock.notify_all()


@contextmanager
def _attached(path: Path, resources: Resources) -> Iterator[Connection]:
    with ExitStack() as stack:
        with _lock:
            instance = _instances[path] = _instances.get(path) or Instance(resources)
            instance.users += 1
            stack.callback(_leave, path)
            if not instance.attached:
                instance.attach(path, writable=False)
            connection = stack.enter_context(instance.connection.cursor())
            connection.execute(f"USE {_database_name(path)}")
        yield connection


def _leave(path: Path) -> None:
    with _lock:
        _instances[path].users -= 1
        if not _instances[path].users:
            _instances.pop(path).close()


@contextmanager
def _explained(path: Path, writable: bool) -> Iterator[None]:
    try:
        yield
    except duckdb.Error as error:
        cause, shown = str(error).partition("Error: ")[2].partition("\n")[0], repr(str(path))
        if any(wording in str(error) for wording in LOCKED):
            raise DatabaseError(
                f"Another process has locked {shown}. Close it there, or work on a copy."
            ) from error
        if isinstance(error, duckdb.ConnectionException | duckdb.ResourceInUseException):
            raise DatabaseError(
                f"This process has {shown} open in another mode. "
                "Close that connection, or pass it as con=."
            ) from error
        failure = OutputError if writable else DataError
        raise failure(f"Cannot open {shown} as a DuckDB database: {cause}") from error


def _database_name(path: Path) -> str:
    """The name that DuckDB gives a file, by which its views may refer to it."""
    name = path.name.lstrip(".").partition(".")[0]
    return double_quote(f"{name}_db" if name.lower() in RESERVED_NAMES else name)

"""Makes a link of a URL or of a caller's connection. No message shows a password."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from importlib import import_module
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from sqlalchemy import dialects
from sqlalchemy.engine.default import DefaultDialect

from sqlmine.engines.pulled.links import AdbcLink, AlchemyLink, Link, cause_of
from sqlmine.errors import DatabaseError, DataError, UsageError

MALFORMED = (
    "The URL is malformed. Write database+driver://user:password@host:port/name, "
    "with any @, / or % in the password percent-encoded."
)
# Drivers whose packages have another name in SQLAlchemy.
DRIVER_NAMES = {"sqlite3": "pysqlite", "MySQLdb": "mysqldb", "cx_Oracle": "cx_oracle"}


@contextmanager
def opened(con: Any) -> Iterator[Link]:
    """What is opened here is closed afterwards."""
    with ExitStack() as stack:
        if isinstance(con, str | sa.URL):
            yield _to_url(con, stack)
        elif isinstance(con, sa.Engine):
            with _connecting(con.url):
                connection = stack.enter_context(con.connect())
            yield _to_alchemy(connection, is_own=True)
        elif isinstance(con, sa.Connection):
            yield _to_alchemy(con, is_own=False)
        elif hasattr(con, "adbc_get_info"):
            with _connecting(sa.URL.create("adbc")):
                link = AdbcLink(con, _adbc_dialect(con))
            yield link
        elif hasattr(con, "cursor"):
            yield Link(con, _driver_dialect(con))
        else:
            raise UsageError(f"con= must be an Engine or a Connection, not a {type(con).__name__}.")


def _to_url(text: str | sa.URL, stack: ExitStack) -> Link:
    try:
        url = sa.make_url(text)
    except (sa.exc.ArgumentError, ValueError):
        raise UsageError(MALFORMED) from None
    if "@" in (url.host or "") or (url.password and "@" in (url.database or "")):
        raise UsageError(MALFORMED)  # the driver would quote a piece of the password as the host
    database, _, driver = url.drivername.partition("+")
    file = _file_of(url)
    if file and not Path(file).is_file():  # the driver would make one
        raise DataError(f"There is no database file {file!r}. Check the path.")
    with _connecting(url):
        if driver != "adbc":
            engine = sa.create_engine(url, poolclass=sa.NullPool)
            link = _to_alchemy(stack.enter_context(engine.connect()), is_own=True)
            if hasattr(link.driver, "prepare_threshold"):  # a pooler would lose such statements
                link.driver.prepare_threshold = None
            return link
        address = file or url.set(drivername=database).render_as_string(hide_password=False)
        connect = import_module(f"adbc_driver_{database}.dbapi").connect
        con = stack.enter_context(connect(uri=address))
        return AdbcLink(con, _adbc_dialect(con), True, url.password)


def _to_alchemy(connection: sa.Connection, *, is_own: bool) -> Link:
    url = connection.engine.url
    return AlchemyLink(connection, connection.dialect, is_own, url.password)


def _file_of(url: sa.URL) -> str | None:
    is_file = url.get_backend_name() == "sqlite" and "uri" not in url.query
    return url.database if is_file and url.database != ":memory:" else None


@contextmanager
def _connecting(url: sa.URL) -> Iterator[None]:
    try:
        yield
    except (ImportError, sa.exc.NoSuchModuleError) as error:
        raise UsageError(
            f"There is no driver for a {url.drivername}:// URL ({error}). Install its SQLAlchemy "
            "or ADBC package, or name one that you have, as in mysql+pymysql://."
        ) from None
    except Exception as error:
        raise DatabaseError(
            f"Cannot connect to the database: {cause_of(error, url.password)}. "
            "Check the URL, and that the server is up."
        ) from None


def _adbc_dialect(con: Any) -> sa.Dialect:
    vendor = str(con.adbc_get_info().get("vendor_name", "")).lower()
    return _dialect([vendor], "qmark")


def _driver_dialect(con: object) -> sa.Dialect:
    """By the package that the connection comes from, which also says how it marks parameters."""
    for kind in type(con).__mro__:
        path = kind.__module__.split(".")
        modules = (sys.modules.get(".".join(path[:n])) for n in range(len(path), 0, -1))
        if style := next(filter(None, (getattr(m, "paramstyle", None) for m in modules)), None):
            driver = DRIVER_NAMES.get(path[0], path[0])
            return _dialect([driver, *(f"{name}.{driver}" for name in dialects.__all__)], style)
    return _dialect([], "qmark")


def _dialect(names: list[str], paramstyle: Any) -> sa.Dialect:
    """Standard SQL, unless just one of the names is known: ODBC serves several databases."""
    known = []
    for name in names:
        with suppress(sa.exc.NoSuchModuleError, ValueError):
            known.append(dialects.registry.load(name))
    kind = known[0] if len(known) == 1 else DefaultDialect
    return kind(paramstyle=paramstyle)

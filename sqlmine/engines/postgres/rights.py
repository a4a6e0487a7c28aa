"""Says what a PostgreSQL role lacks for a job, and how to get it, before the job starts."""

from dataclasses import dataclass

from sqlmine.engines.names import Name, double_quote
from sqlmine.model import WriteMode


@dataclass(frozen=True)
class Rights:
    """A row of sql/engines/postgres/rights.sql."""

    role: str
    database: str
    is_replica: bool
    is_read_only: bool
    search_path: str
    workers: int
    writable_schema: str | None
    may_use_temp: bool
    may_create: bool | None
    may_insert: bool | None
    is_owner: bool | None
    is_table: bool | None
    has_heirs: bool | None
    has_row_security: bool | None

    def against_scratch(self, schema: str | None) -> str | None:
        if read_only := self._read_only():
            return read_only
        if schema is not None:
            return None if schema == self.writable_schema else self._against_creating(schema)
        if not self.may_use_temp:
            return (
                f"the role may not create temporary tables. Ask for GRANT TEMP ON DATABASE "
                f"{self.database} TO {self.role}, or name a writable schema with scratch=."
            )
        return None

    def against_output(self, name: Name, exists: bool, mode: WriteMode) -> str | None:
        if read_only := self._read_only():
            return read_only
        if exists and not self.is_table:
            return "it is not a plain table. Use another name."
        if exists and mode == "append":
            table = double_quote(*name)
            return None if self.may_insert else f"ask for GRANT INSERT ON {table} TO {self.role}."
        if exists and not self.is_owner:
            return "only its owner may replace it. Use append=True, or another name."
        if self.has_heirs:
            return "other tables inherit from it. Use append=True, or another name."
        return None if exists else self._against_creating(name[0])

    def _against_creating(self, schema: str) -> str | None:
        grant = f"GRANT USAGE, CREATE ON SCHEMA {double_quote(schema)} TO {self.role}"
        return None if self.may_create else f"ask for {grant}, or name another schema."

    def _read_only(self) -> str | None:
        if self.is_replica:
            return "the server is a replica, which can hold no table. Connect to the primary."
        if self.is_read_only:
            return (
                "the session is read-only, which forbids even temporary tables. "
                "Connect with default_transaction_read_only off; SELECT is enough on the source."
            )
        return None

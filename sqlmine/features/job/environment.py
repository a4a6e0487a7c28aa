"""Puts environment variables into a job's values, and keeps them out of all that it tells."""

import os
import re
from dataclasses import replace
from typing import Any

from sqlmine.errors import DatabaseError, UsageError, without_secrets
from sqlmine.model import Run, Step

VARIABLE = re.compile(r"\$(\$?)\{(\w+)\}", re.ASCII)  # a doubled dollar sign keeps it as text
SHORTEST_SECRET = 4  # hiding a value such as "1" would garble every message


class Environment:
    """Any variable may be a secret, so each value that is taken is remembered."""

    def __init__(self) -> None:
        self._written: dict[str, str] = {}  # a value -> its variable, as the file writes it

    def expanded(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {key: self.expanded(member) for key, member in value.items()}
        if isinstance(value, list):
            return list(map(self.expanded, value))
        return VARIABLE.sub(self._value_of, value) if isinstance(value, str) else value

    def hidden_in(self, value: Any) -> Any:
        """A text, or a collection of texts and other values, with variables for their values."""
        if isinstance(value, dict):
            return {key: self.hidden_in(member) for key, member in value.items()}
        if isinstance(value, list | tuple):
            return type(value)(map(self.hidden_in, value))
        return self._hidden(value) if isinstance(value, str) else value

    def hidden_in_step(self, step: Step) -> Step:
        return replace(step, sql=self._hidden(step.sql))

    def hidden_in_run(self, run: Run) -> Run:
        settings, notes = self.hidden_in(dict(run.settings)), self.hidden_in(run.notes)
        steps = tuple(map(self.hidden_in_step, run.steps))
        return replace(run, settings=settings, notes=notes, steps=steps)

    def hide_in_error(self, error: BaseException) -> None:
        error.args = self.hidden_in(error.args)
        if isinstance(error, DatabaseError):
            error.sql = self.hidden_in(error.sql)
        if self._written:  # a driver's own error may quote anything
            error.__cause__ = error.__context__ = None

    def _value_of(self, match: re.Match[str]) -> str:
        if match[1]:
            return match[0][1:]
        if not (value := os.environ.get(match[2])):
            raise UsageError(f"The environment variable {match[2]} is not set, or empty. Set it.")
        if len(value) >= SHORTEST_SECRET:
            # A message may have it quoted, or with a password starred out already.
            for form in (value, repr(value)[1:-1], without_secrets(value)):
                self._written[form] = match[0]
        return value

    def _hidden(self, text: str) -> str:
        if not self._written:
            return text
        # A name that is in place already is passed over, so hiding twice changes nothing.
        known = {name: name for name in self._written.values()} | self._written
        longest_first = "|".join(map(re.escape, sorted(known, key=len, reverse=True)))
        return re.sub(longest_first, lambda match: known[match[0]], text)

"""The one JSON file that tells how a job went, also when it failed."""

import json
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from sqlmine.engines.inputs import Inputs, PathLike
from sqlmine.errors import OutputError, SqlmineError, UsageError, without_secrets
from sqlmine.features.job.environment import Environment
from sqlmine.model import Stamp
from sqlmine.output import Result
from sqlmine.output.files import replacing
from sqlmine.output.record import describe, describe_stamp

VERSION_KEY, VERSION = "sqlmine_summary", 1


class Summary:
    """What a job has done so far. `results` has each answer's result, by its name."""

    def __init__(
        self, job: Path, path: PathLike | None, environment: Environment, *, is_saved: bool
    ) -> None:
        self.stamp = Stamp.now()
        self.results: dict[str, Result] = {}
        self.written: dict[str, list[str]] = defaultdict(list)
        self.record: dict[str, Any] = {}
        self.path = Path(path).expanduser().absolute() if path else job.with_suffix(".summary.json")
        self._job, self._environment, self._is_saved = job, environment, is_saved
        self._is_chosen, self._started = bool(path), time.perf_counter()
        self._failed_answer: str | None = None

    def choose_path(self, in_file: object) -> None:
        """The caller's path goes before that in the file. One that is wrong is reported later."""
        if isinstance(in_file, str) and not self._is_chosen:
            self.path = Path(self._environment.expanded(in_file)).expanduser().absolute()
        self._refuse_other_file()

    @contextmanager
    def working_on(self, answer: str) -> Iterator[None]:
        try:
            yield
        except SqlmineError as error:
            self._failed_answer = answer
            error.args = (f"In the answer {answer!r}: {error}",)
            raise

    @contextmanager
    def kept(self) -> Iterator[None]:
        """Save the summary at the end, and let no error out with a secret in it."""
        try:
            try:
                yield
            except BaseException as error:
                with suppress(OutputError, UsageError):  # the job's own error is the one to tell
                    self._finish(error)
                raise
            self._finish(None)
        except BaseException as error:
            self._environment.hide_in_error(error)
            raise

    def _finish(self, error: BaseException | None) -> None:
        status = "failed" if isinstance(error, Exception) else "interrupted" if error else "ok"
        fault = error and {
            "type": type(error).__name__,
            "message": without_secrets(str(error)),
            "answer": self._failed_answer,
        }
        answers = {
            name: describe(result) | {"written": self.written[name]}
            for name, result in self.results.items()
        }
        self.record = {
            VERSION_KEY: VERSION,
            "job": self._job.name,
            "status": status,
            **describe_stamp(self.stamp),
            "seconds": time.perf_counter() - self._started,
            "error": self._environment.hidden_in(fault),
            "answers": answers,
        }
        for answer in answers.values():
            answer["written"] = self._environment.hidden_in(answer["written"])
        if self._is_saved:
            self._refuse_other_file()
            with replacing(self.path, Inputs()) as stream:
                stream.write(json.dumps(self.record, indent=2, default=str).encode() + b"\n")

    def _refuse_other_file(self) -> None:
        """A job that fails early does not know its inputs, so only a summary is ever replaced."""
        if self.path.is_file():
            with self.path.open("rb") as file:
                start = file.read(100)
            if start and VERSION_KEY.encode() not in start:
                raise OutputError(
                    f"The file {str(self.path)!r} exists, and is no summary of a job. Name another."
                )

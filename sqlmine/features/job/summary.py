"""The one JSON file that tells how a job went, also when it failed."""

import json
import time
from collections import defaultdict
from collections.abc import Iterator, Mapping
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
from sqlmine.read import files

VERSION_KEY, VERSION = "sqlmine_summary", 1


class Summary:
    """What a job has done so far. `results` has each answer's result, by its name."""

    def __init__(
        self, job: Path, path: PathLike | None, environment: Environment, *, is_saved: bool
    ) -> None:
        self.stamp = Stamp.now()
        self.results: dict[str, Result] = {}
        self.written: dict[str, list[str]] = defaultdict(list)
        self.documents: list[str] = []
        self.record: dict[str, Any] = {}
        self.path = Path(path).expanduser().absolute() if path else job.with_suffix(".summary.json")
        self._job, self._environment, self._is_saved = job, environment, is_saved
        self._is_chosen, self._started = bool(path), time.perf_counter()
        self._failed_answer: str | None = None

    def choose_path(self, document: Mapping[str, Any]) -> None:
        """The caller's path goes before that in the file, which is not checked yet."""
        if isinstance(document.get("summary"), str) and not self._is_chosen:
            path = self._environment.expanded(document["summary"])
            self.path = Path(path).expanduser().absolute()
        self._refuse_other_file()
        match document:
            case {"baskets": {"source": str(source)}}:
                with suppress(UsageError):  # a variable is missing, as the job's check will say
                    source = self._environment.expanded(source)
                if files.would_match(source, self.path, has_database="con" in document["baskets"]):
                    self._is_saved = False
                    raise OutputError(
                        f"The summary {str(self.path)!r} would be read as a part of the source. "
                        "Name another with summary=."
                    )

    @contextmanager
    def working_on(self, answer: str) -> Iterator[None]:
        """An error names the answer, and what its record has gained shows no secret."""
        try:
            yield
        except SqlmineError as error:
            self._failed_answer = answer
            error.args = (f"In the answer {answer!r}: {error}",)
            raise
        finally:
            if (result := self.results.get(answer)) is not None:
                result.run = self._environment.hidden_in_run(result.run)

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
        hidden = self._environment.hidden_in
        status = "failed" if isinstance(error, Exception) else "interrupted" if error else "ok"
        fault = error and {
            "type": type(error).__name__,
            "message": hidden(without_secrets(str(error))),
            "answer": self._failed_answer,
        }
        answers = {
            name: describe(result) | {"written": hidden(self.written[name])}
            for name, result in self.results.items()
        }
        self.record = {
            VERSION_KEY: VERSION,
            "job": self._job.name,
            "status": status,
            **describe_stamp(self.stamp),
            "seconds": time.perf_counter() - self._started,
            "error": fault,
            "answers": answers,
            "documents": self._environment.hidden_in(self.documents),
        }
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

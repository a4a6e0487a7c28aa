"""`sqlmine.run`: several named answers from one reading of a source, as a TOML file lists them.

The steps are to check the file (`plan`), to compute every answer, and only then to write
(`outputs`). Whatever happens, a `summary` says so.
"""

import os
import threading
from collections.abc import Iterator
from contextlib import ExitStack, chdir, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sqlmine.engines.inputs import PathLike
from sqlmine.features.job import outputs, plan
from sqlmine.features.job.environment import Environment
from sqlmine.features.job.plan import Library, Plan
from sqlmine.features.job.summary import Summary
from sqlmine.model import Progress
from sqlmine.output import Result
from sqlmine.session import NeedsCopy

_working_folder = threading.RLock()


@dataclass(frozen=True)
class JobRun:
    """What a job gave: each answer's result by its name, in the file's order, and the summary."""

    results: dict[str, Result]
    summary: dict[str, Any]


def run(
    library: Library,
    path: PathLike,
    summary_path: PathLike | None,
    check: bool,
    progress: Progress | None,
) -> JobRun:
    file, environment = Path(path).expanduser().absolute(), Environment()
    is_saved = not check and bool(summary_path or file.is_file())
    summary = Summary(file, summary_path, environment, is_saved=is_saved)
    with summary.kept():
        document = plan.read(file)
        with _within(file.parent):
            summary.choose_path(document)
            job = plan.of(library, file, document, environment, progress)
            outputs.check(job, summary.path)
            if not check:
                try:
                    _compute(job, summary, copy=False)
                except NeedsCopy:
                    summary.results.clear()
                    _compute(job, summary, copy=True)
                outputs.publish(job, summary)
    return JobRun(summary.results, summary.record)


def _compute(job: Plan, summary: Summary, *, copy: bool) -> None:
    """Fill `summary.results`. The source is read once, and let go before anything is written."""
    with job.baskets.loader.held(copy=copy), ExitStack() as variants:
        for answer in job.answers:
            for variant in answer.variants.values():
                variants.enter_context(variant.baskets)
            with summary.working_on(answer.name):
                result = answer.compute(answer.baskets_or(job.baskets), summary.results)
                summary.results[answer.name] = result
                result.require(**answer.guards)


@contextmanager
def _within(folder: os.PathLike[str]) -> Iterator[None]:
    """Makes every path relative to the job file, even one within SQL.

    A process has one working folder, so its jobs take turns.
    """
    with _working_folder, chdir(folder):
        yield

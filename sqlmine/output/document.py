"""`Document`: several named results, as one page or one workbook."""

import os
from collections.abc import Callable, Mapping
from typing import IO

from sqlmine.engines.inputs import Inputs, PathLike
from sqlmine.errors import UsageError
from sqlmine.keywords import public
from sqlmine.output import formats
from sqlmine.output.files import replacing
from sqlmine.output.record import RecordedRows
from sqlmine.output.report import write_page
from sqlmine.output.result import Result
from sqlmine.output.xlsx import write_workbook

Writer = Callable[[str, Mapping[str, RecordedRows], IO[bytes]], None]

WRITERS: dict[str, Writer] = {"html": write_page, "xlsx": write_workbook}


class Document:
    """A title and named results, to hand to a reader: `Document("May", {"Rules": rules})`."""

    title: str
    answers: Mapping[str, Result]

    def __init__(self, title: str, answers: Mapping[str, Result]) -> None:
        if not isinstance(title, str) or not isinstance(answers, Mapping) or not answers:
            raise UsageError(
                'Give a title and named results, as in Document("May", {"Rules": rules}).'
            )
        for name, result in answers.items():
            if not isinstance(name, str):
                raise UsageError(f"The name of an answer must be a text, not {name!r}.")
            if not isinstance(result, Result):
                raise UsageError(
                    f"The answer {name!r} is a {type(result).__name__}. Give a result of sqlmine's."
                )
        self.title, self.answers = title, dict(answers)

    @public()
    def write(self, path: PathLike) -> None:
        """Write a page or a workbook. An existing file is replaced, whole or not at all.

        Args:
            path: The file, ending in .html or .xlsx.
        """
        writer = document_writer(path)
        inputs = sum((result.origin.inputs for result in self.answers.values()), Inputs())
        with replacing(path, inputs) as stream:
            writer(self.title, self.answers, stream)

    def __repr__(self) -> str:
        return f"<Document {self.title!r}: {', '.join(map(repr, self.answers))}>"


def document_writer(path: PathLike) -> Writer:
    if (writer := WRITERS.get(formats.format_of(path))) is None:
        raise UsageError(f"A document cannot be {os.fspath(path)!r}. End it in .html or .xlsx.")
    formats.writer_for(path)  # a missing extra shows before the work
    return writer

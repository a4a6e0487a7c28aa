"""Notes what a source reads, so that no result is written over it."""

from pathlib import Path

from sqlmine.engines import read_by
from sqlmine.engines.inputs import Inputs
from sqlmine.read.reading import Reading, Relation


def note_inputs(reading: Reading, content: object, opened: Relation) -> None:
    """Add the files of an open source, and what its SQL reads, to the engine's `inputs`."""
    engine, options = reading.work.engine, reading.options
    match content:
        case tuple((Path(), *_)):
            piped = "/dev/stdin" if options.source == "-" else None  # the shell may give a file
            engine.inputs += Inputs.of_files(*content, piped)
        case _:
            engine.inputs += read_by(content)
    named = filter(None, (options.item, *options.roles))
    terms = [text for text in named if opened.computes(text)]
    source = opened if isinstance(content, str | None) else None
    if source or terms or options.where:
        select = reading.work.render(
            "read/own_sql", source=source, terms=terms, where=options.where
        )
        reading.cleanup.enter_context(engine.tracking_inputs(select))

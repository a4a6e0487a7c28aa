"""Writes a file whole or not at all."""

import os
import secrets
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from sqlmine.engines.inputs import Inputs, PathLike
from sqlmine.errors import OutputError

DRAFTS = f".sqlmine-{'[0-9a-f]' * 8}.tmp"


@contextmanager
def replacing(path: PathLike, inputs: Inputs) -> Iterator[BinaryIO]:
    """A stream whose bytes take the place of `path` once the block ends without an error."""
    inputs.refuse_overwrite(path)
    with _draft(path) as (target, draft):
        with draft.open("wb") as stream:
            if target.exists():
                shutil.copymode(target, draft)
            yield stream
        draft.replace(target)


def check_writable(path: PathLike) -> None:
    """Raise now what `replacing` would raise after the work."""
    with _draft(path):
        pass


@contextmanager
def _draft(path: PathLike) -> Iterator[tuple[Path, Path]]:
    """The file behind any link, and an empty one beside it that is gone afterwards."""

    def refusal(cause: object) -> OutputError:
        return OutputError(f"Cannot write {os.fspath(path)!r}: {cause}. Choose another path.")

    target = Path(os.path.realpath(Path(path).expanduser()))
    try:
        if not target.parent.is_dir():
            raise refusal(f"there is no folder {str(Path(path).parent)!r}")
        if target.exists() and not target.is_file():
            raise refusal("it is a folder or a device")
        if target.exists() and not os.access(target, os.W_OK):
            raise refusal("it is read-only")
        _sweep(target.parent)
        with _held_file(target.parent) as draft:
            yield target, draft
    except OSError as error:
        raise refusal(error.strerror or error) from error


@contextmanager
def _held_file(folder: Path) -> Iterator[Path]:
    """A new file, locked for as long as its writer lives, which tells it from a killed one's."""
    while True:
        draft = folder / f".sqlmine-{secrets.token_hex(4)}.tmp"
        with draft.open("xb") as holder:
            try:
                if sys.platform == "win32":
                    holder.close()  # an open file cannot be renamed there, nor swept while written
                elif not (_lock(holder) and draft.exists()):
                    continue  # another writer swept it before it was locked
                yield draft
                return
            finally:
                draft.unlink(missing_ok=True)


def _sweep(folder: Path) -> None:
    """Remove the drafts of writers that were killed."""
    for draft in folder.glob(DRAFTS):
        with suppress(OSError):
            if sys.platform == "win32":
                draft.unlink()
                continue
            with draft.open("r+b") as holder:
                if _lock(holder, unsupported=False):
                    draft.unlink()


def _lock(file: BinaryIO, *, unsupported: bool = True) -> bool:
    """Whether no other writer has the file. `unsupported` answers for a disk without locks."""
    import fcntl

    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        return unsupported and not isinstance(error, BlockingIOError)
    return True

"""Writes a file whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from sqlmine.errors import OutputError

PathLike = str | os.PathLike[str]


@contextmanager
def replacing(path: PathLike) -> Iterator[BinaryIO]:
    """A stream whose bytes take the place of `path` once the block ends without an error."""
    with _draft(path) as (target, draft):
        with draft.open("xb") as stream:
            if target.exists():
                shutil.copymode(target, draft)
            yield stream
        draft.replace(target)


def check_writable(path: PathLike) -> None:
    """Raise now what `replacing` would raise after the work."""
    with _draft(path) as (_, draft):
        draft.touch()


def same_file(one: PathLike, other: PathLike) -> bool:
    one, other = Path(one).expanduser(), Path(other).expanduser()
    try:
        return one.samefile(other)
    except OSError:
        return os.path.realpath(one) == os.path.realpath(other)


@contextmanager
def _draft(path: PathLike) -> Iterator[tuple[Path, Path]]:
    """The file behind any link, and a name beside it that is gone afterwards."""

    def refusal(cause: object) -> OutputError:
        return OutputError(f"Cannot write {os.fspath(path)!r}: {cause}. Choose another path.")

    target = Path(os.path.realpath(Path(path).expanduser()))
    draft = target.parent / f".sqlmine-{secrets.token_hex(4)}.tmp"
    try:
        if not target.parent.is_dir():
            raise refusal(f"there is no folder {str(Path(path).parent)!r}")
        if target.exists() and not target.is_file():
            raise refusal("it is a folder or a device")
        if target.exists() and not os.access(target, os.W_OK):
            raise refusal("it is read-only")
        try:
            yield target, draft
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise refusal(error.strerror or error) from error

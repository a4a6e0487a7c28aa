"""Tells a lake from other sources, without the slow import of any library that reads one."""

import os
from pathlib import Path
from typing import Literal

Lake = Literal["dataset", "delta", "iceberg"]  # the last two are also the names of extras

PACKAGES: dict[str, Lake] = {"deltalake": "delta", "pyiceberg": "iceberg"}
METADATA = ".metadata.json"


def lake_format(source: object) -> Lake | None:
    if isinstance(source, str | os.PathLike):
        return _format_at(Path(os.path.expanduser(source)))  # noqa: PTH111
    for kind in type(source).__mro__:
        if (kind.__module__, kind.__name__) == ("pyarrow._dataset", "Dataset"):
            return "dataset"
        if lake := PACKAGES.get(kind.__module__.partition(".")[0]):
            return lake
    return None


def iceberg_versions(folder: Path) -> dict[Path, int]:
    """Files are named as in 00012-uuid.metadata.json or v12.metadata.json."""
    files = (folder / "metadata").glob(f"*{METADATA}")
    numbers = {file: file.name.removeprefix("v").replace("-", ".").split(".")[0] for file in files}
    return {file: int(number) for file, number in numbers.items() if number.isdecimal()}


def _format_at(path: Path) -> Lake | None:
    if not os.path.isdir(path):  # noqa: PTH112
        return "iceberg" if path.name.endswith(METADATA) else None
    if os.path.isdir(path / "_delta_log"):  # noqa: PTH112
        return "delta"
    return "iceberg" if iceberg_versions(path) else None

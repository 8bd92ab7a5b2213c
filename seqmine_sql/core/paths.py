"""What a path says: the files that it names, and their format."""

import glob
import os
from pathlib import Path

_FORMATS = {
    **dict.fromkeys([".csv", ".tsv", ".tab", ".psv"], "csv"),
    **dict.fromkeys([".json", ".jsonl", ".ndjson"], "json"),
    **dict.fromkeys([".parquet", ".pq"], "parquet"),
    ".spmf": "spmf",
}


def extension(path: str | os.PathLike[str]) -> str:
    return os.path.splitext(os.fspath(path).lower().removesuffix(".gz"))[1]


def format_of(path: str | os.PathLike[str]) -> str | None:
    return _FORMATS.get(extension(path))


def matching(pattern: str | os.PathLike[str]) -> list[Path]:
    """The file of this very name, even if it has brackets or stars, or else those that the glob finds."""
    name = os.path.expanduser(pattern)
    names = [name] if os.path.exists(name) else sorted(glob.glob(name, recursive=True))
    return [Path(name) for name in names if not os.path.isdir(name)]

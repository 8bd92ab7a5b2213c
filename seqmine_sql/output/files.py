"""Writes an answer to a file, whole or not at all, or to a stream."""

import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from seqmine_sql.core.paths import extension, format_of
from seqmine_sql.core.secrets import discreet, shown
from seqmine_sql.core.text import printable
from seqmine_sql.errors import InputError, RunError
from seqmine_sql.output.formats import FORMATS, Rows, copy


def format_for(path: str | os.PathLike[str], form: str | None) -> str:
    if form is None:
        form = "tsv" if extension(path) in (".tsv", ".tab") else format_of(path)
        if form is None or extension(path) == ".psv":
            raise InputError(
                f"The extension of {shown(path)} names no format. Give one: {', '.join(FORMATS)}."
            )
    if form not in FORMATS:
        raise InputError(f"format is {form!r}, but must be one of {', '.join(FORMATS)}.")
    if form == "parquet" and _is_gzipped(path):
        raise InputError(f"Parquet is compressed already. Leave .gz off {shown(path)}.")
    return form


def check_target(path: str | os.PathLike[str], inputs: Iterable[Path]) -> None:
    with discreet(path, "The file cannot be written."):
        _check_target(path, inputs)


def _check_target(path: str | os.PathLike[str], inputs: Iterable[Path]) -> None:
    target = Path(path).expanduser()
    if target.is_dir():
        raise InputError(f"{path} is a folder. Name a file to write.")
    folder = target.resolve().parent
    if not _is_stream(target) and not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise InputError(f"Cannot write {path}: {folder} is not a folder that can be written to.")
    if target.exists() and not os.access(target, os.W_OK):
        raise InputError(f"Cannot write {path}: it is read-only.")
    for source in inputs:
        with suppress(OSError):
            if (target.is_file() and target.samefile(source)) or target.resolve() == Path(
                f"{source.resolve()}.wal"
            ):
                raise InputError(f"{path} is an input of this run ({source}), and is never overwritten.")


def write(rows: Rows, path: str | os.PathLike[str], form: str | None) -> None:
    form, engine = format_for(path, form), rows.engine
    check_target(path, engine.files_read)
    target = Path(path).expanduser()
    try:
        if _is_stream(target):
            with (
                _written(rows, form, engine.scratch_file()) as draft,
                open(draft, "rb") as done,
                open(target, "ab") as out,
            ):
                shutil.copyfileobj(done, out)
            return
        with replacing(target) as draft:
            copy(rows, form, draft, gzipped=_is_gzipped(path))
    except BrokenPipeError:
        raise
    except OSError as error:
        raise RunError(f"Cannot write {shown(path)}: {error.strerror}") from None


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """A draft to write, which then takes the target's place in one step."""
    # Beside the target, since only a rename within one file system is atomic. A link stays a link.
    target = target.resolve()
    draft = target.with_name(f".seqmine-{os.urandom(6).hex()}.tmp")
    draft.touch(mode=target.stat().st_mode & 0o777 if target.exists() else 0o666, exist_ok=False)
    try:
        yield draft
        with open(draft, "rb+") as done:
            os.fsync(done.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def standard_output() -> TextIO:
    if sys.stdout is None or sys.stdout.closed:
        raise RunError("Standard output is closed, so nothing can be printed.")
    return sys.stdout


def show(rows: Rows, form: str) -> None:
    """To standard output. DuckDB does not write there itself: it would truncate a file behind it."""
    standard_output()
    with _written(rows, form, rows.engine.scratch_file()) as draft, open(draft, "rb") as done:
        sys.stdout.flush()
        if sys.stdout.isatty() or not hasattr(sys.stdout, "buffer"):  # a notebook's has none
            for line in done:
                print("\t".join(map(printable, line.decode().removesuffix("\n").split("\t"))))
        else:
            shutil.copyfileobj(done, sys.stdout.buffer)
        sys.stdout.flush()


def as_text(rows: Rows, form: str) -> str:
    with _written(rows, form, rows.engine.scratch_file()) as draft:
        return draft.read_text(encoding="utf-8")


@contextmanager
def _written(rows: Rows, form: str, draft: Path) -> Iterator[Path]:
    try:
        copy(rows, form, draft)
        yield draft
    finally:
        draft.unlink(missing_ok=True)


def _is_gzipped(path: str | os.PathLike[str]) -> bool:
    return os.fspath(path).lower().endswith(".gz")


def _is_stream(path: Path) -> bool:
    """A pipe or a device, which cannot be replaced by a rename."""
    return path.exists() and (not path.is_file() or str(path).startswith(("/dev/std", "/dev/fd/")))

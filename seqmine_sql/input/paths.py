"""Finds the files that a source names, and makes them readable by DuckDB."""

import codecs
import glob
import gzip
import io
import shutil
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO, TextIO, cast

from seqmine_sql.core.quoting import literal
from seqmine_sql.engines.duckdb.engine import DuckDB
from seqmine_sql.errors import InputError

MAX_LINE_BYTES = 32_000_000


@dataclass(frozen=True)
class File:
    name: str  # as the user knows it
    path: Path  # the file itself, or a copy that DuckDB can read
    gzipped: bool = False

    @property
    def sql(self) -> str:
        """DuckDB takes every path as a glob."""
        return literal(glob.escape(str(self.path.absolute())))

    @property
    def compression(self) -> str:
        return "'gzip'" if self.gzipped else "'none'"

    @property
    def line_limit(self) -> int:
        """DuckDB clears a buffer of this size for each file, which would dwarf the reading of a small one."""
        return MAX_LINE_BYTES if self.gzipped else min(MAX_LINE_BYTES, self.path.stat().st_size + 4096)

    @contextmanager
    def binary(self) -> Iterator[IO[bytes]]:
        try:
            with gzip.open(self.path) if self.gzipped else open(self.path, "rb") as stream:
                yield cast(IO[bytes], stream)
        except (EOFError, zlib.error, gzip.BadGzipFile, PermissionError) as error:
            raise InputError(f"Cannot read {self.name}: {error}") from error

    def start(self, size: int) -> bytes:
        with self.binary() as stream:
            return stream.read(size)

    @contextmanager
    def text(self) -> Iterator[TextIO]:
        try:
            with self.binary() as stream, io.TextIOWrapper(stream, "utf-8-sig", newline="") as text:
                yield text
        except UnicodeDecodeError:
            raise self.not_utf8() from None

    def not_utf8(self) -> InputError:
        where = ""
        with self.binary() as stream:
            for number, line in enumerate(stream, 1):
                if b"\0" in line or line.decode(errors="ignore").encode() != line:
                    where = f": line {number} reads {line.strip()[:60]!r}"
                    break
        return InputError(f"{self.name} is not UTF-8{where}. Pass its --encoding, such as cp1252 or utf-16.")

    def too_long(self) -> InputError:
        return InputError(f"{self.name} has a line longer than {MAX_LINE_BYTES:,} bytes.")

    def check_end(self) -> None:
        """DuckDB ignores a gzip file's checksum, and drops a last line that is too long and has no end."""
        length = 0
        with self.binary() as stream:
            if not self.gzipped:
                if (size := self.path.stat().st_size) <= MAX_LINE_BYTES:
                    return
                stream.seek(size - MAX_LINE_BYTES - 1)
            while chunk := stream.read(1 << 20):
                end = max(chunk.rfind(b"\n"), chunk.rfind(b"\r"))
                length = length + len(chunk) if end < 0 else len(chunk) - end - 1
        if length > MAX_LINE_BYTES:
            raise self.too_long()

    def check_checksum(self) -> None:
        """For JSON, where a whole file may be one line."""
        if self.gzipped:
            with self.binary() as stream:
                stream.seek(0, io.SEEK_END)

    def copy_in(self, engine: DuckDB) -> File:
        """Where to write a readable form of this file."""
        copy = replace(self, path=engine.scratch_file(), gzipped=False)
        engine.trace(f"-- {copy.path.name} is a copy of {self.name!r}, which lasts only as long as the run\n")
        return copy


def prepare(engine: DuckDB, path: Path | None, form: str, encoding: str | None) -> File:
    """A file, or standard input, as one that can be read again and again, in UTF-8 if it is text."""
    file = File(str(path or "standard input"), path or Path())
    if path is None or not path.is_file():
        if path is None and (sys.stdin is None or sys.stdin.isatty()):
            raise InputError("The source is -, but nothing is piped to standard input.")
        file = file.copy_in(engine)
        with (
            open(path or sys.stdin.fileno(), "rb", closefd=bool(path)) as pipe,
            open(file.path, "wb") as copy,
        ):
            shutil.copyfileobj(pipe, copy)
    file = replace(file, gzipped=file.start(2) == b"\x1f\x8b")
    start = file.start(16)
    if start.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise InputError(f"{file.name} is a workbook or a zip archive. Save the sheet as CSV, or unpack it.")
    if start[8:12] == b"DUCK":
        raise InputError(
            f"{file.name} is a DuckDB database. Pass it as --db, and name a table as the source."
        )
    if form == "parquet":
        if file.gzipped:
            packed, file = file, file.copy_in(engine)
            with packed.binary() as stream, open(file.path, "wb") as copy:
                shutil.copyfileobj(stream, copy)
        return file
    if start.startswith(b"PAR1\x15"):
        raise InputError(f"{file.name} is a Parquet file. Pass --input-format parquet.")
    # DuckDB's JSON reader is the one that does not skip a byte-order mark.
    if encoding or (form == "json" and start.startswith(codecs.BOM_UTF8)):
        file = _as_utf8(engine, file, encoding or "utf-8")
    if b"\0" in file.start(4):
        raise file.not_utf8()
    return file


def _as_utf8(engine: DuckDB, file: File, encoding: str) -> File:
    copy = file.copy_in(engine)
    try:
        with (
            file.binary() as stream,
            io.TextIOWrapper(stream, encoding, newline="") as text,
            open(copy.path, "w", encoding="utf-8", newline="") as out,
        ):
            out.write(text.read(1).removeprefix("\ufeff"))
            shutil.copyfileobj(text, out)
    except LookupError:
        raise InputError(f"encoding {encoding!r} is not known. Try cp1252, latin-1 or utf-16.") from None
    except UnicodeError as error:
        raise InputError(f"{file.name} is not in the encoding {encoding}: {error}") from None
    return copy

"""CSV and its kin. Every cell is text, and nothing is left to DuckDB's sniffer, which guesses silently."""

import csv
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from seqmine_sql.core.text import listed, shortened
from seqmine_sql.engines.base import ResourceError, input_errors
from seqmine_sql.engines.duckdb.engine import DuckDB
from seqmine_sql.errors import InputError, RunError
from seqmine_sql.input.paths import MAX_LINE_BYTES, File
from seqmine_sql.input.relation import Place, Relation, Wanted, folded, stored
from seqmine_sql.runtime.run import Run

HEADER_WITHIN_LINES = 100
_DELIMITERS = ",;\t|"


@dataclass(frozen=True)
class Sheet:
    file: File
    delimiter: str
    header: tuple[str, ...]  # without the empty cells at its end
    width: int
    skip: int  # lines, up to and including the header's
    plain_top: bool  # whether DuckDB counts those lines as we do

    def rows(self) -> Iterator[tuple[int, list[str]]]:
        """The rows with their lines. Slow: it serves only to mend a file or to point at a fault."""
        with self.file.text() as text:
            lines = islice(text, self.skip, None)
            reader = csv.reader(lines, delimiter=self.delimiter, skipinitialspace=True, strict=True)
            line = self.skip + 1
            try:
                for cells in reader:
                    if "".join(cells).strip():
                        yield line, cells
                    line = self.skip + reader.line_num + 1
            except csv.Error as error:
                raise InputError(
                    f"The row on line {line} of {self.file.name} has a quote that is not closed or not "
                    f"doubled, or is longer than {MAX_LINE_BYTES:,} bytes ({error})."
                ) from None

    def position(self, column: str) -> int:
        return [folded(name) for name in self.names].index(folded(column))

    @property
    def names(self) -> list[str]:
        """The header, with a name made up for each empty or repeated one."""
        names: dict[str, str] = {}
        for number, name in enumerate(self.header, 1):
            while not name or folded(name) in names:
                name = f"{name or 'column'}_{number}"
            names[folded(name)] = name
        return list(names.values())


@dataclass(frozen=True)
class Sheets:
    sheets: Sequence[Sheet]

    @property
    def may_have_decimal_commas(self) -> bool:
        return any(sheet.delimiter == ";" for sheet in self.sheets)

    def find(self, column: str, value: str) -> Place | None:
        for sheet in self.sheets:
            position, rows = sheet.position(column), sheet.rows()
            for line, cells in rows:
                if cells[position].strip() == value.strip():
                    return Place(f"line {line} of {sheet.file.name}", next(rows, None) is None)
        return None


def read_delimited(run: Run, engine: DuckDB, files: list[File], wanted: Wanted) -> Relation:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_BYTES))
    for file in files:
        file.check_last_line()
    sheets = [_find_header(file, wanted.expected) for file in files]
    columns = wanted.among(_shared_columns(sheets, wanted.expected))

    def load(readable: list[Sheet]) -> Relation:
        select = run.script("input/files/csv.sql", sheets=readable, columns=columns)
        engine.rehearse(select)
        return stored(run, select, Sheets(sheets))

    if all(sheet.plain_top for sheet in sheets):
        try:
            return load(sheets)
        except ResourceError:
            raise
        except RunError:
            pass  # DuckDB's strict reader refuses faults and harmless slips alike. Mending tells them apart.
    with input_errors(f"Cannot read {listed(file.name for file in files)}"):
        return load([_mended(engine, sheet) for sheet in sheets])


def _find_header(file: File, expected: Sequence[str]) -> Sheet:
    """The first line and delimiter that give the most of the expected names, and then the most cells."""
    with file.text() as text:
        lines = list(islice(text, HEADER_WITHIN_LINES))
    wanted = {folded(name) for name in expected}
    best: tuple[tuple[int, int], Sheet] | None = None
    for start, line in enumerate(lines):
        for delimiter in _DELIMITERS if line.strip() else "":
            reader = csv.reader(lines[start:], delimiter=delimiter, skipinitialspace=True)
            try:
                cells = [cell.strip() for cell in next(reader)]
            except csv.Error:
                continue
            named = max((n for n, cell in enumerate(cells, 1) if cell), default=0)
            score = (len(wanted & {folded(cell) for cell in cells}), min(named, 2))
            if named and (best is None or score > best[0]):
                skip = start + reader.line_num
                plain = reader.line_num == 1 and _is_plain(lines[:start], lines[: skip + 1])
                best = score, Sheet(file, delimiter, tuple(cells[:named]), len(cells), skip, plain)
        if best and wanted and best[0][0] == len(wanted):
            break
    if best is None:
        raise InputError(f"{file.name} is empty: it has no header line.")
    (found, _), sheet = best
    if not found and any(line.rstrip().endswith("-1 -2") for line in lines):
        raise InputError(f"{file.name} looks like an SPMF file. Pass --input-format spmf.")
    for name in wanted:
        if [folded(cell) for cell in sheet.header].count(name) > 1:
            raise InputError(
                f"The header on line {sheet.skip} of {file.name} has two columns named {name!r}."
            )
    return sheet


def _is_plain(title: list[str], top: list[str]) -> bool:
    endings = {line[len(line.rstrip("\r\n")) :] for line in top} - {""}
    return len(endings) <= 1 and not any('"' in line for line in title)


def _shared_columns(sheets: list[Sheet], expected: Sequence[str]) -> list[str]:
    held = [{folded(name) for name in sheet.names} for sheet in sheets]
    for name in expected:
        lacking = [sheet for sheet, names in zip(sheets, held, strict=True) if folded(name) not in names]
        if 0 < len(lacking) < len(sheets):
            file, names = lacking[0].file.name, listed(lacking[0].names)
            raise InputError(f"There is no column {name!r} in {file}. Its columns are: {names}.")
    return [name for name in sheets[0].names if all(folded(name) in names for names in held)]


def _mended(engine: DuckDB, sheet: Sheet) -> Sheet:
    """A copy without title, blank rows or mixed line ends. A ragged row is refused."""
    copy, width = sheet.file.copy_in(engine), len(sheet.header)
    with open(copy.path, "w", encoding="utf-8", newline="") as out:
        writer = csv.writer(out, quoting=csv.QUOTE_ALL)
        writer.writerow(range(width))  # DuckDB learns the line end from the first line
        for line, cells in sheet.rows():
            if len(cells) < width or "".join(cells[sheet.width :]).strip():
                raise InputError(
                    f"The row on line {line} of {sheet.file.name} has {len(cells)} field(s), but the header "
                    f"has {width}: {shortened(sheet.delimiter.join(cells))!r}"
                )
            if sum(map(len, cells)) > MAX_LINE_BYTES:
                raise InputError(f"Line {line} of {sheet.file.name} is longer than {MAX_LINE_BYTES:,} bytes.")
            writer.writerow(cells[:width])
    return replace(sheet, file=copy, delimiter=",", width=width, skip=1)

"""CSV and its kin. Every cell is text, and nothing is left to DuckDB's sniffer, which guesses silently."""

import csv
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from seqmine_sql.core.quoting import identifier, literal
from seqmine_sql.core.templates import exports
from seqmine_sql.core.text import listed, shortened
from seqmine_sql.engines.base import ResourceError, input_errors
from seqmine_sql.engines.duckdb.engine import DuckDB
from seqmine_sql.errors import InputError, RunError
from seqmine_sql.input.faults import ask, refuse, texts
from seqmine_sql.input.paths import MAX_LINE_BYTES, File
from seqmine_sql.input.relation import Relation, Wanted, folded, stored
from seqmine_sql.runtime.run import Run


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

    def find(self, column: str, value: str) -> str | None:
        for sheet in self.sheets:
            position = sheet.position(column)
            for line, cells in sheet.rows():
                if cells[position].strip() == value.strip():
                    return f"line {line} of {sheet.file.name}"
        return None


def read_delimited(run: Run, engine: DuckDB, files: list[File], wanted: Wanted) -> Relation:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_BYTES))
    for file in files:
        file.check_end()
    sheets = _find_headers(engine, files, wanted.expected)
    shared = set.intersection(*(set(map(folded, sheet.names)) for sheet in sheets))
    columns = wanted.among(name for name in sheets[0].names if folded(name) in shared)
    ids = [name for name in columns if wanted.events and folded(name) == folded(wanted.expected[0])]

    def load(readable: list[Sheet]) -> Relation:
        select = run.script("input/files/csv.sql", sheets=readable, columns=columns, numbered=False)
        engine.rehearse(select)
        table = stored(run, select, Sheets(sheets))
        for id_column in ids:
            _refuse_totals(run, engine, table, readable, id_column)
        return table

    if all(sheet.plain_top for sheet in sheets):
        try:
            return load(sheets)
        except ResourceError:
            raise
        except RunError:
            pass  # DuckDB's strict reader refuses faults and harmless slips alike. Mending tells them apart.
    with input_errors(f"Cannot read {listed(file.name for file in files)}"):
        return load([_mended(engine, sheet) for sheet in sheets])


def _refuse_totals(run: Run, engine: DuckDB, table: Relation, sheets: list[Sheet], id_column: str) -> None:
    """A table's rows have no order, so the files are read again if any id is a word for totals."""
    rules, column = exports("input/files/faults.sql"), identifier(id_column)
    if ask(engine, f"select 1 from {table.sql} where {rules.is_total(column)} limit 1"):
        rows = run.script("input/files/csv.sql", sheets=sheets, columns=[id_column], numbered=True)
        refuse(engine, rules.totals_faults(f"({rows}) as rows(file, number, id)"))


def _find_headers(engine: DuckDB, files: list[File], expected: Sequence[str]) -> list[Sheet]:
    """Most files have theirs on line 1, so only the others are searched further."""
    rules = exports("input/files/header.sql")
    sheets: dict[File, Sheet] = {}
    unsure = files
    for depth in (1, rules.WITHIN_ROWS):
        tops = [_top(file, rules.WITHIN_ROWS) for file in unsure]
        rows = [
            {"file": n, "number": start, "mark": mark, "cells": _row_at(lines, start, mark)[0]}
            for n, lines in enumerate(tops)
            for start in range(min(depth, len(lines)))
            for mark in rules.MARKS
        ]
        shape = '[{"file": "int", "number": "int", "mark": "text", "cells": ["text"]}]'
        top = f"(select unnest(from_json({literal(json.dumps(rows))}, '{shape}'), max_depth := 2))"
        sure = set()
        for n, start, mark, names, width, found in ask(engine, rules.headers(top, texts(expected))):
            file, lines = unsure[n], tops[n]
            if depth > 1 and not found and any(line.rstrip().endswith("-1 -2") for line in lines):
                raise InputError(f"{file.name} looks like an SPMF file. Pass --input-format spmf.")
            skip = start + _row_at(lines, start, mark)[1]
            plain = skip == start + 1 and _is_plain(lines[:start], lines[: skip + 1])
            sheets[file] = Sheet(file, mark, tuple(names[:width]), len(names), skip, plain)
            if found == len(set(map(folded, expected))) > 0:
                sure.add(file)
        if not (unsure := [file for file in unsure if file not in sure]):
            break
    for file in files:
        if file not in sheets:
            raise InputError(f"{file.name} is empty: it has no header line.")
    headers = ", ".join(f"({literal(file.name)}, {texts(sheets[file].header)})" for file in files)
    faults = exports("input/files/faults.sql").column_faults
    refuse(engine, faults(f"(values {headers}) as headers(file, names)", texts(expected)))
    return [sheets[file] for file in files]


def _top(file: File, n_lines: int) -> list[str]:
    with file.text() as text:
        return list(islice(text, n_lines))


def _row_at(lines: list[str], start: int, delimiter: str) -> tuple[list[str], int]:
    """Its cells, and how many lines it takes."""
    reader = csv.reader(lines[start:], delimiter=delimiter, skipinitialspace=True)
    try:
        return [cell.strip() for cell in next(reader)], reader.line_num
    except csv.Error:
        return [], 1


def _is_plain(title: list[str], top: list[str]) -> bool:
    endings = {line[len(line.rstrip("\r\n")) :] for line in top} - {""}
    return len(endings) <= 1 and not any('"' in line for line in title)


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

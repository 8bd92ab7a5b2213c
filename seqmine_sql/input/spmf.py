"""SPMF's format: a line is a sequence, -1 ends an item set and -2 ends the line."""

import json
import os
import re
from contextlib import suppress
from typing import NamedTuple

from seqmine_sql.core.text import shortened
from seqmine_sql.engines.base import input_errors
from seqmine_sql.engines.duckdb.engine import DuckDB
from seqmine_sql.errors import InputError
from seqmine_sql.input.paths import File
from seqmine_sql.input.relation import Relation, Wanted, stored
from seqmine_sql.runtime.run import Run


class Form(NamedTuple):
    name: str
    line: str  # a regular expression


# Most files have one of these forms throughout, and each has a faster reading than the general one.
_TIDY = (
    Form("single_items", r"(?:\d{1,9} -1 )+-2 *"),
    Form("item_sets", r"(?:(?:(?:0|[1-9]\d{0,8}) )+-1 )+-2 *"),
)
_ITEMS = r"(?:\d{1,18} )*"
_STAMP = r"<-?\d{1,18}> "
_SEQUENCE = rf"(?:{_ITEMS}-1 )*{_ITEMS}-2"
_STAMPED = rf"(?:{_STAMP}{_ITEMS}-1 )*(?:{_STAMP}{_ITEMS})?-2"
_PATTERN = r"(?:(?:\d{1,18} )+-1 ?)+(?:-2 ?)?(?:#.*)?"


def read_spmf(run: Run, engine: DuckDB, files: list[File], wanted: Wanted) -> Relation:
    """Rows of (id, time, item), or of (pattern). Ids number the sequences from 1, through all the files."""
    patterns = "pattern" in wanted.expected
    parts, sequences = [], 0
    for file in files:
        n_lines = _read_lines(run, engine, file)
        found = None if patterns else _read_tidy(run, engine, file, n_lines, sequences)
        part, count = found or _read_any(run, file, sequences, patterns)
        parts.append(part)
        sequences += count
        run.drop("spmf_lines")
    if len(parts) == 1:
        return parts[0]
    return stored(run, "\nunion all\n".join(f"select * from {part.sql}" for part in parts))


def _read_lines(run: Run, engine: DuckDB, file: File) -> int:
    file.check_end()
    select = run.script("input/files/spmf/lines.sql", file=file)
    try:
        with input_errors(f"Cannot read {file.name}"):
            engine.rehearse(select)
            return run.create("spmf_lines", select)
    except InputError as error:
        if "Invalid unicode" in str(error.__cause__):
            raise file.not_utf8() from None
        if re.search("line size|does not support a full read", str(error.__cause__)):
            raise file.too_long() from None
        raise


def _read_tidy(
    run: Run, engine: DuckDB, file: File, n_lines: int, before: int
) -> tuple[Relation, int] | None:
    sample = file.start(8192).decode(errors="replace").splitlines()[:-1]
    share = n_lines // min(os.cpu_count() or 1, 8) + 1
    for form in _TIDY:
        if n_lines and all(re.fullmatch(form.line, line) for line in sample):
            shares = [(first, first + share - 1) for first in range(1, n_lines + 1, share)]
            with engine.any_order():
                events = stored(
                    run, run.script("input/files/spmf/tidy.sql", form=form, shares=shares, before=before)
                )
            # A line that is not of the form gives no events.
            read, lines = run.engine.fetch(
                run.script("input/files/spmf/tidy_count.sql", events=events.sql, form=form)
            )[0]
            if read == lines:
                return events, lines
            run.drop(*[name for name in run.rows if run.t[name] == events.sql])
    return None


def _read_any(run: Run, file: File, before: int, patterns: bool) -> tuple[Relation, int]:
    count = run.create("spmf_data", run.script("input/files/spmf/data.sql"))
    stamped, wide = run.engine.fetch(run.script("input/files/spmf/survey.sql"))[0]
    form = _PATTERN if patterns else _STAMPED if stamped else _SEQUENCE
    for number, line in run.engine.fetch(run.script("input/files/spmf/misfit.sql", form=form)):
        fault = _fault(line, patterns)
        raise InputError(f"Line {number} of {file.name} {fault}: {shortened(line)!r}")
    names = _item_names(run, file)
    select = run.script(
        "input/files/spmf/general.sql",
        patterns=patterns,
        stamped=stamped,
        item_type="bigint" if wide else "integer",
        names=json.dumps([{"number": number, "name": name} for number, name in names.items()])
        if names
        else None,
        before=before,
    )
    relation = stored(run, select)
    run.drop("spmf_data")
    return relation, count


def _fault(line: str, patterns: bool) -> str:
    tokens = line.partition("#")[0].split() if patterns else line.split()
    for token in tokens:
        if not re.fullmatch(r"[0-9]{1,18}|-1|-2|<-?[0-9]{1,18}>", token):
            return f"has {shortened(token)!r}, which is not -1, -2 or an item (a number of up to 18 digits)"
    if patterns:
        return "is not a pattern, such as 1 2 -1 3 -1"
    if tokens[-1:] != ["-2"]:
        return "does not end with -2"
    if "-2" in tokens[:-1]:
        return "goes on after -2"
    return "needs one <time> stamp at the start of each item set, as the file has stamps"


def _item_names(run: Run, file: File) -> dict[int, str]:
    names: dict[int, str] = {}
    numbers: dict[str, int] = {}
    for line, text in run.engine.fetch(run.script("input/files/spmf/names.sql")):
        if not (match := re.fullmatch(r"@ITEM\s*=\s*(-?[0-9]{1,18})\s*=(.*)", text, re.DOTALL)):
            raise InputError(
                f"Line {line} of {file.name} is not of the form @ITEM=1=name: {shortened(text)!r}"
            )
        number, name = int(match[1]), match[2].strip()
        if name.startswith('"'):  # how we write a name that would not survive bare
            with suppress(ValueError):
                name = json.loads(name)
        if number >= 0 and (
            names.setdefault(number, name) != name or numbers.setdefault(name, number) != number
        ):
            raise InputError(f"Line {line} of {file.name} repeats an earlier item's number or name: {text!r}")
    return names

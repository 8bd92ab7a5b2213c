"""Readies a run's input: the source, its clock and the taxonomy."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import partial
from typing import Any

from seqmine_sql.core.keywords import Options
from seqmine_sql.core.quoting import as_text, literal
from seqmine_sql.core.templates import exports
from seqmine_sql.errors import InputError
from seqmine_sql.input.events import read_events
from seqmine_sql.input.taxonomy import load_taxonomy
from seqmine_sql.runtime.run import Run

_FILTERS = ("starts_with", "ends_with", "contains")


@dataclass(frozen=True)
class Dataset:
    """`t.source` has rows of (id, time, item); under a taxonomy there are `t.edges` and `t.ancestors` too.

    `time` only orders a sequence, and `clock_of` measures it. The column `written` has it as users know it.
    """

    time_type: str
    item_type: str
    written: str = "time"

    @property
    def time_kind(self) -> str:
        kinds: dict[str, str] = exports("input/clock.sql").KINDS
        return next(kind for kind, types in kinds.items() if re.fullmatch(types, self.time_type))

    def check_items(self, run: Run, texts: Iterable[str], name: str) -> None:
        """Refuse an item that does not survive the cast to the item column's type."""
        named = f"(select {literal(name)} as name, unnest({literal(list(texts))}::varchar[]) as text)"
        self._checked(run, exports("input/wanted.sql").as_items(named, self._typed))

    def want(self, run: Run, options: Options) -> None:
        """Makes `t.wanted`(item, filter_bit), of the items that the filters name."""
        texts = {
            name: [self._text(item, options) for item in options.given.get(name, ())] for name in _FILTERS
        }
        if any(texts.values()):
            lists = {name: literal(each) for name, each in texts.items()}
            found = self._checked(
                run, exports("input/wanted.sql").filters(lists, self._typed), "text, filter_bit"
            )
            rows = (
                f"(cast({literal(text)} as {self.item_type}), cast({bit} as bigint))" for text, bit in found
            )
            run.t["wanted"] = f"(select * from (values {', '.join(rows)}) as wanted(item, filter_bit))"

    @property
    def _typed(self) -> str:
        return f"(select null::{self.item_type} as item)"

    def _checked(self, run: Run, select: str, columns: str = "text") -> list[list[Any]]:
        rows = run.evaluate(f"select fault, {columns} from ({select})")
        for fault in filter(None, (row[0] for row in rows)):
            raise InputError(fault)
        return [rest for _, *rest in rows]

    def _text(self, item: Any, options: Options) -> str:
        if isinstance(item, bytes | bytearray) and self.item_type != "BLOB":
            raise InputError(f"A filter has {item!r}, but the items are of type {self.item_type}.")
        # A taxonomy may have turned the item 1.0 into 1.
        whole = options.taxonomy is not None and isinstance(item, float | Decimal)
        return str(int(item)) if whole and math.isfinite(item) and item == int(item) else as_text(item)


def load(
    run: Run, source: Any, options: Options, *, cohort_col: str | None = None, measured: bool = False
) -> Dataset:
    """`options` are settled. `measured` times have their differences taken, even under no time constraint."""
    events = read_events(run, source, options, cohort_col=cohort_col, measured=measured)
    run.t["source"], columns = events.sql, list(events.columns)
    dataset, clock = Dataset(events.columns["time"], events.columns["item"]), exports("input/clock.sql")
    clock_of = partial(clock.clock, kind=dataset.time_kind)
    if ties := [name for name in columns if name.startswith("tie")]:
        columns = [name for name in columns if name not in ("time", *ties)]
        run.script("input/ties.sql", kept=[*columns, "time as written"], ties=ties, clock=clock_of("time"))
        columns, clock_of = [*columns, "written", "time"], clock.key_clock
        dataset = replace(dataset, written="written")
    if options.taxonomy is not None:
        dataset = replace(dataset, item_type=load_taxonomy(run, options, dataset.item_type, columns))
    run.variables.update(
        clock_of=clock_of, item_order=str, item_type=dataset.item_type, id_fields=events.id_fields
    )
    return dataset


def check_measurable(run: Run, dataset: Dataset, options: Options) -> None:
    """What `load` checks of `measured` times, for a source that was loaded without."""
    if dataset.time_kind in ("number", "float") and options.time_format is None:
        columns = f"{dataset.written} as time, item, cast(null as varchar) as doubtful_id"
        rows = f"(select {columns} from {run.t['source']} as source)"
        survey = run.macros("input/survey.sql").survey(rows, "false", "time", "time", "false")
        if fault := run.value(f"select fault from ({survey}) as survey"):
            raise InputError(fault)

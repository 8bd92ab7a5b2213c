"""An answer that stays in the engine until it is fetched, written or saved."""

import weakref
from typing import Any, Self

from seqmine_sql.run import Run


class Table:
    """Owns the run that made it. `name` is its work table; `order` is an `order by` list.

    Columns whose names start with two underscores serve the order only, and are never shown.
    """

    def __init__(self, run: Run, name: str, order: str) -> None:
        self._run, self._name, self._order = run, name, order
        self._release = weakref.finalize(self, run.close)
        described = run.engine.describe(f"select * from {run.t[name]}")
        self.columns = [column for column in described if not column.startswith("__")]

    def __len__(self) -> int:
        return self._run.rows[self._name]

    def to_dicts(self) -> list[dict[str, Any]]:
        columns = ", ".join(f'"{column}"' for column in self.columns)
        rows = self._run.engine.fetch(
            f"select {columns} from {self._run.t[self._name]} order by {self._order}"
        )
        return [dict(zip(self.columns, row, strict=True)) for row in rows]

    def close(self) -> None:
        self._release()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

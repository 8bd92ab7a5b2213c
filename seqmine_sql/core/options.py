"""Every option of mining and its analyses, declared once. docs/options.md says what they mean.

A line here gives the keyword, the flag, the macro's parameter, and their default, check and help.
Scripts read it as `option.name`. sql/options.sql has the rules between options, and what follows from them.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from decimal import Decimal
from os import PathLike
from typing import Annotated, Any, Literal, TypedDict, get_args

from seqmine_sql.core.kinds import (
    Choice,
    Duration,
    Fraction,
    Function,
    Number,
    Option,
    Source,
    Switch,
    Text,
    Texts,
    TimeFormat,
    Whole,
)

MAX_PATTERNS = 5_000_000
UNLIMITED = 2**31 - 1

type Algorithm = Literal["gsp", "apriori-all", "apriori-some", "dynamic-some"]
type Keep = Literal["all", "closed", "maximal"]
type SortBy = Literal["support", "confidence", "lift"]
type Length = timedelta | Decimal | float | str | None
type Share = Decimal | float | str | None
type Names = str | Sequence[str] | None
type Items = Iterable[Any] | object


@dataclass(frozen=True)
class Pass:
    """One pass of an algorithm. k counts items for GSP and steps for the others."""

    k: int
    candidates: int
    large: int | None  # None if the length was skipped
    seconds: float
    counted: bool = True
    phase: str = "forward"


class Threshold(TypedDict, total=False):
    """Which patterns are large."""

    min_support: Annotated[
        Share,
        Fraction(
            "Of the sequences: 0.01 or 1%.", above=True, advice=". For a number of sequences, give min_count"
        ),
    ]
    min_count: Annotated[int | None, Whole("The same as a number of sequences.")]


class Limit(TypedDict, total=False):
    max_patterns: Annotated[int | None, Whole("Stop with an error past this many.", default=MAX_PATTERNS)]


class Selection(TypedDict, total=False):
    """Which of the large patterns are in the answer."""

    top_k: Annotated[int | None, Whole("Only the first N patterns. Alone, it finds its own threshold.")]
    keep: Annotated[
        Keep | None,
        Choice(
            "Default: all for gsp, otherwise maximal. significant gives a row a finding.",
            among=get_args(Keep.__value__),
        ),
    ]
    min_interest: Annotated[float | None, Number("Drop what a generalisation explains.", most=999_999)]
    min_steps: Annotated[int | None, Whole("Only patterns of at least N steps.", default=1)]
    max_steps: Annotated[int | None, Whole("Only patterns of at most N steps.")]
    max_items: Annotated[int | None, Whole("Only patterns of at most N items.")]
    starts_with: Annotated[Items, Texts("The first step holds one of these.", metavar="ITEM")]
    ends_with: Annotated[Items, Texts("The last step holds one of these.", metavar="ITEM")]
    # Each takes a bit of a bigint.
    contains: Annotated[Items, Texts("The pattern holds all of these.", at_most=61, metavar="ITEM")]


class Method(TypedDict, total=False):
    """How the driver searches. A macro is GSP."""

    algorithm: Annotated[
        Algorithm | None,
        Choice("How to search.", among=get_args(Algorithm.__value__), default="gsp", macro=False),
    ]
    stride: Annotated[int | None, Whole("How many lengths dynamic-some jumps. Default: 2.", macro=False)]
    next_length: Annotated[Callable[[int, float], int] | None, Function("The next() of apriori-some.")]
    on_pass: Annotated[Callable[[Pass], None] | None, Function("Is called as each pass ends.")]


class Mining(Threshold, Selection, Limit, Method, total=False):
    """Which patterns to find, and how."""


class Constraints(TypedDict, total=False):
    """When a sequence contains a pattern."""

    min_gap: Annotated[Length, Duration("A step starts more than this after the last one ends: 3, 90m.")]
    max_gap: Annotated[Length, Duration("A step ends at most this after the last one starts: '30 days'.")]
    window_size: Annotated[Length, Duration("The items of a step may be spread over this much time.")]
    max_span: Annotated[Length, Duration("The last step ends at most this after the first one starts.")]
    adjacent: Annotated[bool | None, Switch("Steps are consecutive transactions.")]
    taxonomy: Annotated[Any, Source("Columns child and parent. Items match their ancestors.")]
    taxonomy_levels: Annotated[
        Names,
        Texts("The taxonomy is a table of these levels, from the item upward.", at_least=2, metavar="COLUMN"),
    ]


class Columns(TypedDict, total=False):
    """Where a source has its events."""

    id_col: Annotated[Names, Texts("The id column.", default="id", at_least=1, metavar="NAME")]
    time_col: Annotated[
        Names, Texts("The time column. Later ones break ties.", default="time", at_least=1, metavar="NAME")
    ]
    item_col: Annotated[str | None, Text("The item column.", default="item", metavar="NAME")]
    item_separator: Annotated[str | None, Text("Split baskets in one cell, such as 40,60,70.")]
    null_value: Annotated[Names, Texts("A cell that stands for a missing value, such as NA.")]


class Times(TypedDict, total=False):
    time_format: Annotated[
        str | None, TimeFormat("Of times that could be misread, such as '%d/%m/%Y %H:%M'.")
    ]


class Opening(TypedDict, total=False):
    """How to open a source. A macro goes by its name."""

    query: Annotated[str | None, Option("Read this query in place of SOURCE.", metavar="SELECT", macro=False)]
    input_format: Annotated[
        str | None,
        Option(
            "csv, tsv, parquet, json or spmf. Default: by the file's extension; csv for standard input (-).",
            metavar="FORMAT",
            macro=False,
        ),
    ]
    encoding: Annotated[
        str | None,
        Option("Of a text file that is not UTF-8: cp1252, utf-16, ...", metavar="NAME", macro=False),
    ]


class Local(TypedDict, total=False):
    """Where to run. The resource limits apply only to a connection that the program opens itself."""

    con: Annotated[
        Any, Option("A connection to DuckDB or Postgres, or a SparkSession.", flag=False, macro=False)
    ]
    db: Annotated[
        str | PathLike[str] | None,
        Option(
            "A DuckDB file, postgresql://..., spark:MASTER or sc://... Default: an in-memory DuckDB.",
            metavar="DATABASE",
            macro=False,
        ),
    ]
    memory_limit: Annotated[
        str | None, Option("Such as 2GB. Work past it spills to disk.", metavar="SIZE", macro=False)
    ]
    threads: Annotated[int | None, Option("Default: one for each core.", metavar="N", parse=int, macro=False)]
    temp_directory: Annotated[
        str | PathLike[str] | None,
        Option("Where to spill. Default: the system's.", metavar="FOLDER", macro=False),
    ]
    on_sql: Annotated[Callable[[str], None] | None, Function("Is called with each statement as it ends.")]


class Connection(Local, total=False):
    work_schema: Annotated[
        str | None, Option("Where Postgres or Spark keeps the work tables.", metavar="NAME", macro=False)
    ]


class Counting(Constraints, Columns, Times, Opening, Connection, total=False):
    """What every function takes that counts patterns in a source."""


class Searching(Mining, Counting, total=False):
    """What every function takes that mines."""


class Question(TypedDict, total=False):
    """What `significant` asks. With neither a cohort nor an outcome, it is about order."""

    cohort_col: Annotated[
        str | None, Text("Find what sets apart the cohorts of this column.", metavar="NAME")
    ]
    outcome: Annotated[Any, Text("Find what comes before this item's first occurrence.", metavar="ITEM")]
    lookback: Annotated[Length, Duration("Only this long before the outcome: 7d.")]
    alpha: Annotated[Share, Fraction("The accepted risk of any false finding.", above=True, default=0.05)]
    seed: Annotated[int | None, Whole("Of the random draws.", least=0, most=UNLIMITED, default=1)]


class Significant(Question, Searching, total=False):
    """What `significant` takes."""


class Search(Significant, total=False):
    """All that a script can read. Users never give `against`."""

    against: Annotated[str | None, Choice("What the controls are.", among=("shuffled", "matched", "others"))]


class Phase(Threshold, Columns, Limit, Times, total=False):
    """What the macros take that show one phase of the mining."""


class Ranking(TypedDict, total=False):
    """Which rules are in the answer, and in what order."""

    min_confidence: Annotated[Share, Fraction("Only rules that hold this often: 0.5 or 50%.", default=0)]
    sort_by: Annotated[
        SortBy | None,
        Choice("The rules' order, which top_k follows.", among=get_args(SortBy.__value__), default="support"),
    ]


class Rules(Mining, Ranking, Counting, total=False):
    """What `rules` takes."""


class Events(Columns, Times, total=False):
    """What it takes to read events."""


type CohortCol = Annotated[
    str | None, Text("The column that gives each id's cohort.", required=True, metavar="NAME")
]

"""Decompose, forecast and search many time series at once, in DuckDB.

Each function reads rows of (id, time, value), and takes the sources and connection options of mining.
Its parameters declare those of the command, and of the macro of the same name with `ts_` before it.
"""

from collections.abc import Iterable
from typing import Annotated, Any, Unpack

from seqmine_sql.core.keywords import public
from seqmine_sql.core.kinds import Choice, Number, Numbers, Source, Switch, Whole
from seqmine_sql.output.table import Table
from seqmine_sql.timeseries.call import Series, call

# In the order of the manual, which the command and seq_help() follow.
__all__ = ["decompose", "arma", "forecast", "ar_distance", "nearest", "search", "similarity", "symbols"]  # noqa: RUF022

_MODELS = ("additive", "multiplicative", "mixed-additive", "mixed-multiplicative")


def _count(meaning: str, least: int = 1, **more: Any) -> Whole:
    return Whole(meaning, least=least, **{"most": 10**9, **more})


type Ar = Annotated[int | None, _count("AR terms. Default: chosen for each series by AIC.", 0)]
type Ma = Annotated[int | None, _count("MA terms. Default: 0.", 0)]
type MaxAr = Annotated[int | None, _count("The most AR terms that AIC may choose. Default: 12.", 0)]
type Reference = Annotated[
    Any, Source("The series to compare with, in the same columns. Default: the source.")
]
type Shape = Annotated[Iterable[float] | None, Numbers("Such as 0,1,3,2,0.", required=True)]
type Epsilon = Annotated[float | None, Number("The greatest Euclidean distance.")]
type TopK = Annotated[int | None, _count("Only the N nearest.")]
type Normalize = Annotated[bool, Switch("Compare z-scores, to ignore level and scale.")]


@public
def decompose(
    source: Any = None,
    period: Annotated[
        int | None, _count("Points in one season, such as 12 for months.", required=True)
    ] = None,
    *,
    model: Annotated[str | None, Choice("How the parts combine.", among=_MODELS, default="additive")] = None,
    cycle: Annotated[bool, Switch("Split the trend into a line and a cycle.")] = False,
    **options: Unpack[Series],
) -> Table:
    """Split each series into trend, season and remainder."""
    return call(decompose, "id, time", **locals())


@public
def arma(
    source: Any = None, ar: Ar = None, ma: Ma = None, *, max_ar: MaxAr = None, **options: Unpack[Series]
) -> Table:
    """Fit an AR, MA or ARMA model to each series."""
    return call(arma, "id", **locals())


@public
def forecast(
    source: Any = None,
    horizon: Annotated[int | None, _count("Points to forecast.", required=True)] = None,
    *,
    ar: Ar = None,
    ma: Ma = None,
    max_ar: MaxAr = None,
    period: Annotated[int | None, _count("Extend the trend line and repeat a season of N points.")] = None,
    model: Annotated[
        str | None, Choice("How trend and season combine. Default: additive.", among=_MODELS)
    ] = None,
    alpha: Annotated[
        float | None,
        Number("Smooth exponentially, with this weight on the newest point.", above=True, most=1),
    ] = None,
    **options: Unpack[Series],
) -> Table:
    """Forecast each series by ARMA (the default), by trend and season, or by smoothing."""
    return call(forecast, "id, time", **locals())


@public
def ar_distance(
    source: Any = None,
    reference: Reference = None,
    ar: Annotated[int | None, _count("AR terms.", required=True)] = None,
    **options: Unpack[Series],
) -> Table:
    """Compare the AR model of each series with that of each reference."""
    return call(ar_distance, "id, reference_id", **locals())


@public
def nearest(
    source: Any = None,
    shape: Shape = None,
    *,
    epsilon: Epsilon = None,
    top_k: TopK = None,
    normalize: Normalize = False,
    **options: Unpack[Series],
) -> Table:
    """Find the series that are nearest to a shape of the same length."""
    return call(nearest, "distance, id", **locals())


@public
def search(
    source: Any = None,
    shape: Shape = None,
    *,
    epsilon: Epsilon = None,
    top_k: TopK = None,
    normalize: Normalize = False,
    **options: Unpack[Series],
) -> Table:
    """Find the stretches of the series that are nearest to a shape."""
    return call(search, "distance, id, time", **locals())


@public
def similarity(
    source: Any = None,
    reference: Reference = None,
    *,
    window_size: Annotated[int | None, _count("Points in a window.", 2, default=8)] = None,
    epsilon: Annotated[float | None, Number("How far windows on [-1, 1] may differ.", default=0.2)] = None,
    max_gap: Annotated[
        int | None, _count("Points that a segment may skip between windows.", 0, default=2)
    ] = None,
    min_length: Annotated[
        int | None, _count("The fewest matched points in a segment. Default: two windows.")
    ] = None,
    scale_tolerance: Annotated[float | None, Number("Between neighbouring matches.", default=0.1)] = None,
    relative_to: Annotated[
        str | None,
        Choice("The series of which the score is a share.", among=("both", "shorter"), default="both"),
    ] = None,
    max_matches: Annotated[
        int | None, _count("Stop if a pair has more matching windows.", default=50_000)
    ] = None,
    **options: Unpack[Series],
) -> Table:
    """Score how alike series are, allowing for noise, scaling and translation."""
    return call(similarity, "id, reference_id", **locals())


@public
def symbols(
    source: Any = None,
    segment_size: Annotated[int | None, _count("Points averaged into one letter.", default=1)] = None,
    alphabet_size: Annotated[
        int | None, _count("Letters, from a for the lowest.", 2, most=26, default=4)
    ] = None,
    **options: Unpack[Series],
) -> Table:
    """Turn each series into events for mining: a letter for the level of each segment."""
    return call(symbols, "id, time", **locals())

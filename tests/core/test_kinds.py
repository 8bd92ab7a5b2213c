"""What the kinds of option read and refuse. The driver and the macros evaluate the same SQL."""

import random
from datetime import timedelta
from decimal import Decimal

import numpy
import pandas
import pytest

from seqmine_sql import InputError
from seqmine_sql.core.keywords import Options
from seqmine_sql.core.options import Searching
from seqmine_sql.runtime.options import settle
from tests.io_support import opened

SPELLINGS = {
    "weeks": ["w", "week", "Weeks"],
    "days": ["d", "day", "DAYS"],
    "hours": ["h", "hr", "hours"],
    "minutes": ["m", "min", "minutes"],
    "seconds": ["s", "sec", "seconds"],
    "milliseconds": ["ms", "milliseconds"],
    "microseconds": ["us", "microseconds"],
}


@pytest.fixture(scope="module")
def value():
    with opened() as run:
        yield lambda name, given: getattr(settle(run, Options(Searching, {"top_k": 1, name: given})), name)


def microseconds(**parts):
    return timedelta(**parts) // timedelta(microseconds=1)


@pytest.mark.parametrize(
    ("name", "given", "expected"),
    [
        ("max_gap", 3, 3),
        ("max_gap", 0.1, Decimal("0.1")),
        ("max_gap", " 2.50 ", Decimal("2.5")),
        ("max_gap", "1e3", 1000),
        ("max_gap", 10**19 - 1, 10**19 - 1),
        ("max_gap", numpy.float32(0.1), Decimal("0.1")),
        ("max_gap", numpy.timedelta64(5, "D"), microseconds(days=5)),
        ("max_gap", pandas.Timedelta("36h"), microseconds(hours=36)),
        ("max_gap", "90m", microseconds(minutes=90)),
        ("max_gap", "1.1h", microseconds(minutes=66)),
        ("max_gap", "1:30:00", microseconds(minutes=90)),
        ("max_gap", "1 day and 2 hours", microseconds(hours=26)),
        ("max_gap", "999999 days 1us", microseconds(days=999999, microseconds=1)),
        ("min_support", "0.7%", 0.007),
        ("min_support", Decimal("0.25"), 0.25),
        ("min_count", numpy.int64(3), 3),
        ("min_count", 10**12, 2**31 - 1),
        ("adjacent", numpy.True_, True),
        ("id_col", "user", ["user"]),
        ("contains", iter([1, "a"]), ["1", "a"]),
    ],
)
def test_reads_exactly(value, name, given, expected):
    assert value(name, given) == expected


@pytest.mark.parametrize(
    ("name", "given", "cause"),
    [
        ("max_gap", "1 month", "no fixed length"),
        ("max_gap", "0.5 month", "no fixed length"),
        ("max_gap", "2y", "no fixed length"),
        ("max_gap", "3M", "minutes or months"),
        ("max_gap", -1, "negative"),
        ("max_gap", "-2 days", "negative"),
        ("max_gap", timedelta(seconds=-1), "negative"),
        ("max_gap", float("nan"), "finite"),
        ("max_gap", "inf", "finite"),
        ("max_gap", 10**19, "19 digits"),
        *(
            ("max_gap", text, "must be a number, or text")
            for text in (True, "", "1,5h", "1,000 days", "1 day 2", "1:30", "3 fortnights", "9999999999 days")
        ),
        ("max_gap", "0.5us", "microseconds"),
        ("max_gap", "0.0000015 s", "microseconds"),
        ("max_gap", pandas.Timedelta(1500, "ns"), "microseconds"),
        ("min_support", "101%", "at most 1"),
        ("min_support", float("nan"), "a fraction"),
        ("min_count", True, "whole number"),
        ("min_count", "inf", "whole number"),
        ("id_col", [], "at least 1"),
        ("item_separator", "", "some text"),
    ],
)
def test_refuses_by_name(value, name, given, cause):
    with pytest.raises(InputError, match=f"^{name} is .*{cause}"):
        value(name, given)


def test_any_spelling_of_a_duration_gives_the_sum_of_its_parts(value):
    chance = random.Random(7)
    for _ in range(40):
        units = chance.sample(list(SPELLINGS), chance.randint(1, 4))
        parts = {unit: chance.randrange(2000) for unit in units}
        words = [
            f"{n}{chance.choice(['', ' '])}{chance.choice(SPELLINGS[unit])}" for unit, n in parts.items()
        ]
        for given in (
            chance.choice(["", " ", ", "]).join(words),
            timedelta(**parts),
            str(timedelta(**parts)),
        ):
            assert value("max_gap", given) == microseconds(**parts)

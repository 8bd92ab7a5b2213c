import random
from datetime import timedelta
from decimal import Decimal

import numpy
import pandas
import pytest
from seqmine_sql.core.durations import parse_duration

from seqmine_sql import InputError

SPELLINGS = {
    "weeks": ["w", "week", "Weeks"],
    "days": ["d", "day", "DAYS"],
    "hours": ["h", "hr", "hours"],
    "minutes": ["m", "min", "minutes"],
    "seconds": ["s", "sec", "seconds"],
    "milliseconds": ["ms", "milliseconds"],
    "microseconds": ["us", "microseconds"],
}


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        (3, Decimal(3)),
        (0.1, Decimal("0.1")),
        (" 2.50 ", Decimal("2.5")),
        ("1e3", Decimal(1000)),
        (10**30 + 1, Decimal(10**30 + 1)),
        (numpy.float32(0.1), Decimal("0.1")),
        (numpy.timedelta64(5, "D"), timedelta(days=5)),
        (pandas.Timedelta("36h"), timedelta(hours=36)),
        ("90m", timedelta(minutes=90)),
        ("1.1h", timedelta(minutes=66)),
        ("1 day and 2 hours", timedelta(hours=26)),
        ("999999 days 1us", timedelta(days=999999, microseconds=1)),
    ],
)
def test_reads_exactly(given, expected):
    parsed = parse_duration(given, "max_gap")
    assert (type(parsed), parsed) == (type(expected), expected)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ("1 month", "no fixed length"),
        ("2y", "no fixed length"),
        ("3M", "minutes or months"),
        (-1, "negative"),
        ("-2 days", "negative"),
        (timedelta(seconds=-1), "negative"),
        (float("nan"), "finite"),
        ("inf", "finite"),
        (True, "not a duration"),
        ("", "not a duration"),
        ("1,5h", "not a duration"),
        ("1,000 days", "not a duration"),
        ("1 day 2", "not a duration"),
        ("1:30", "not a duration"),
        ("3 fortnights", "not a unit"),
        ("0.5us", "microseconds"),
        (pandas.Timedelta(1500, "ns"), "microseconds"),
        ("9999999999 days", "longer than"),
    ],
)
def test_refuses_by_name(given, cause):
    with pytest.raises(InputError, match=f"^max_gap is .*{cause}"):
        parse_duration(given, "max_gap")


def test_any_spelling_gives_the_sum_of_its_parts():
    chance = random.Random(7)
    for _ in range(500):
        parts = {
            unit: chance.randrange(2000) for unit in chance.sample(list(SPELLINGS), chance.randint(1, 4))
        }
        words = [
            f"{n}{chance.choice(['', ' '])}{chance.choice(SPELLINGS[unit])}" for unit, n in parts.items()
        ]
        expected = timedelta(**parts)
        assert parse_duration(chance.choice(["", " ", ", "]).join(words), "gap") == expected
        assert parse_duration(str(expected), "gap") == expected

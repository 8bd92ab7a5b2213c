"""Text is never ordered as text: the whole column settles one reading, or it is refused."""

import random
from datetime import UTC, date, datetime, timedelta, timezone
from decimal import Decimal

import pytest

from seqmine_sql import InputError
from seqmine_sql.core.keywords import Options
from seqmine_sql.core.options import Opening
from seqmine_sql.input import read_table, with_time
from tests.io_support import events, opened, saved


def times(texts, **options):
    return [time for _, time, _ in events([(n, text, "a") for n, text in enumerate(texts)], **options)]


@pytest.mark.parametrize(
    "written",
    [
        "%Y-%m-%d",
        "%Y/%m/%d",
        "%d/%m/%Y",
        "%m/%d/%Y",
        "%d.%m.%Y",
        "%d.%m.%y",
        "%m/%d/%y",
        "%y-%m-%d",
        "%d %b %Y",
        "%d-%b-%y",
        "%d%b%Y",
        "%B %d, %Y",
        "%A, %d %B %Y",
        "%Y-%m-%d %H:%M:%S",
        "%Y-%m-%dT%H:%M:%S.%f",
        "%Y-%m-%d %H:%M",
        "%Y-%m-%d %I:%M:%S %p",
        "%m/%d/%Y %I:%M %p",
        "%d/%m/%Y, %H:%M:%S",
        "%b %d, %Y at %I%p",
        "%Y-%m-%dT%H:%M:%S%z",
        "%d.%m.%Y %H:%M %z",
        "%a, %d %b %Y %H:%M:%S %z",
    ],
)
def test_reads_what_strftime_writes(written):
    chance = random.Random(written)
    zones = [timezone(timedelta(minutes=minutes)) for minutes in (0, 330, -210)]
    moments = [
        datetime(1990, 1, 1, tzinfo=chance.choice(zones)) + timedelta(microseconds=chance.randrange(10**15))
        for _ in range(100)
    ]
    texts = [moment.strftime(written) for moment in moments]
    expected = [datetime.strptime(text, written) for text in texts]
    if "%H" not in written and "%I" not in written:
        expected = [moment.date() for moment in expected]
    assert times(texts) == expected
    assert times(texts, time_format=written) == expected


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (["10", "9", "-1"], [10, 9, -1]),
        (["1", "1.6", "1.5e3", "2E-2"], [1, Decimal("1.6"), 1500, Decimal("0.02")]),
        (["1,5", "2", "1.234,25"], [Decimal("1.5"), 2, Decimal("1234.25")]),
        (["1,234.5", "1,000"], [Decimal("1234.5"), 1000]),
        (["1.250", "2.500"], [Decimal("1.25"), Decimal("2.5")]),
        (["9007199254740993.1", "1" + "0" * 25], [Decimal("9007199254740993.1"), 10**25]),
        (["1/1/2024", "2/2/2024"], [date(2024, 1, 1), date(2024, 2, 2)]),
        (["Sept. 1st, 2024", "2024-10", "Nov 2024"], [date(2024, month, 1) for month in (9, 10, 11)]),
        (["2024-01-02", "2024-01-02 8:26"], [datetime(2024, 1, 2), datetime(2024, 1, 2, 8, 26)]),
        (["2024-01-02 10:00Z", "2024-01-02 15:30 +05:30"], [datetime(2024, 1, 2, 10, tzinfo=UTC)] * 2),
    ],
)
def test_reads_exactly(texts, expected):
    assert times(texts) == expected


def test_time_format_settles_a_reading():
    assert times(["01/02/2024"], time_format="%d/%m/%Y") == [date(2024, 2, 1)]
    assert times(["01/02/2024"], time_format="%m/%d/%Y") == [date(2024, 1, 2)]
    assert times([20240131], time_format="%Y%m%d") == [date(2024, 1, 31)]
    assert times(["1,234"], time_format="decimal-comma") == [Decimal("1.234")]
    assert times(["1,234"], time_format="decimal-point") == [1234]
    for time_format, cause in (
        ("%d/%m/%Y", "not in the time_format"),
        ("%Q", "not valid"),
        ("dd/mm/yy", "written like"),
    ):
        with pytest.raises(InputError, match=cause):
            times(["01/02/24"], time_format=time_format)


def test_the_last_row_settles_the_order(tmp_path):
    path = saved(tmp_path / "a.csv", "id,time,item\n" + "1,01/02/2024,a\n" * 40_000 + "2,01/13/2024,a\n")
    assert {time for _, time, _ in events(path)} == {date(2024, 1, 2), date(2024, 1, 13)}


def test_a_point_may_mark_thousands_in_a_semicolon_file(tmp_path):
    with pytest.raises(InputError, match=r"'1\.234' on line 3"):
        events(saved(tmp_path / "a.csv", "id;time;item\n1;999;a\n1;1.234;b\n"))


def test_nanoseconds_stay_distinct():
    rows = {"at": ["2024-01-02 10:00:00.000000001", "2024-01-02 10:00:00.000000002"]}
    with opened() as run:
        table = with_time(run, read_table(run, rows, Options(Opening, {})), "at", None)
        assert run.engine.fetch(f'select epoch_ns("at") % 1000 from {table.sql} order by 1') == [(1,), (2,)]

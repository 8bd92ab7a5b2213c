"""Lengths of time as people give them: numbers, timedeltas and text such as "1 day 2 hours"."""

import re
from datetime import timedelta
from decimal import Decimal, InvalidOperation
from fractions import Fraction

from seqmine_sql.errors import InputError

_SECOND = 1_000_000
_MICROSECONDS = {
    name: length
    for names, length in {
        "us µs microsecond microseconds": 1,
        "ms millisecond milliseconds": 1000,
        "s sec secs second seconds": _SECOND,
        "m min mins minute minutes": 60 * _SECOND,
        "h hr hrs hour hours": 3600 * _SECOND,
        "d day days": 86400 * _SECOND,
        "w wk wks week weeks": 7 * 86400 * _SECOND,
    }.items()
    for name in names.split()
}
_CALENDAR = r"mo|mos|mon|mons|months?|q|quarters?|y|yrs?|years?"
_PART = r"(\d+\.?\d*|\.\d+)\s*([^\W\d_]+)(?:\s*,\s+|\s+and\s+|\s*)"
_CLOCK = r"(?<![\d.:])(\d+):([0-5]\d):([0-5]\d(?:\.\d+)?)$"


def parse_duration(value: object, option: str) -> Decimal | timedelta:
    """A number, for a numeric time column, or an interval. Exact, and never negative.

    >>> parse_duration(0.1, "max_gap"), parse_duration("1.5h", "max_gap")
    (Decimal('0.1'), datetime.timedelta(seconds=5400))
    """
    given = f"{option} is {value!r}"
    if getattr(getattr(value, "dtype", None), "kind", None) == "m" and str(value).endswith(" nanoseconds"):
        # NumPy's timedelta64, whose other units are read from its text.
        value = f"{Decimal(str(value).split()[0]).scaleb(-3):f} us"
    if isinstance(value, timedelta):
        if value < timedelta(0):
            raise InputError(f"{given}, but a duration cannot be negative.")
        if getattr(value, "nanoseconds", 0):
            raise InputError(f"{given}, which is not a whole number of microseconds.")
        return timedelta(value.days, value.seconds, value.microseconds)

    # A float counts as the decimal that it prints as.
    text = str(value).strip()
    try:
        number = Decimal(text)
    except InvalidOperation:
        return _interval(text, given)
    if not number.is_finite():
        raise InputError(f"{given}, but a duration must be a finite number. Leave it out for no limit.")
    if number < 0:
        raise InputError(f"{given}, but a duration cannot be negative.")
    return number.copy_abs()


def _interval(text: str, given: str) -> timedelta:
    if re.match(r"-\s*[\d.]", text):
        raise InputError(f"{given}, but a duration cannot be negative.")
    text = re.sub(_CLOCK, r"\1h \2m \3s", text)
    if not re.fullmatch(f"(?:{_PART})+", text):
        raise InputError(
            f"{given}, which is not a duration. Give a number, or text such as '30 days' or '90m'."
        )

    total = Fraction()
    for amount, unit in re.findall(_PART, text):
        if unit == "M":
            raise InputError(f"{given}, and M could be minutes or months. Write 'min', or give days.")
        if re.fullmatch(_CALENDAR, unit.lower()):
            raise InputError(
                f"{given}, but months and years have no fixed length. Give days, as in '30 days'."
            )
        if unit.lower() not in _MICROSECONDS:
            raise InputError(f"{given}, but {unit!r} is not a unit. Use weeks, days, h, min, s, ms or us.")
        total += Fraction(amount) * _MICROSECONDS[unit.lower()]
    if total.denominator != 1:
        raise InputError(f"{given}, which is not a whole number of microseconds.")
    try:
        return timedelta(microseconds=int(total))
    except OverflowError:
        raise InputError(f"{given}, which is longer than {timedelta.max.days:,} days.") from None

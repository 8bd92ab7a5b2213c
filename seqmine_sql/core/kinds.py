"""The kinds of option. sql/kinds.sql has each one's value and check, under the name of its class."""

from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from datetime import timedelta
from decimal import Decimal
from numbers import Rational
from typing import Any, ClassVar

from seqmine_sql.core.quoting import as_text, literal
from seqmine_sql.errors import InputError


@dataclass(frozen=True)
class Option:
    """Declares an option, as the annotation of its keyword. By itself, one that only Python reads."""

    help: str
    _: KW_ONLY
    default: Any = None
    required: bool = False
    metavar: str = "TEXT"
    parse: type = str  # of the flag's text, if SQL does not read it
    letter: str | None = None  # a short flag
    flag: bool = True  # whether the command line has it
    macro: bool = True  # whether the macros do

    in_sql: ClassVar[bool] = False  # whether SQL checks it and gives its value
    several: ClassVar[bool] = False  # whether it takes one value or a list of them

    @property
    def kind(self) -> str:
        return type(self).__name__.lower()

    def sql(self, name: str, value: Any) -> str:
        """A Python value as the argument of a macro."""
        if self.several:
            return f"[{', '.join(self._scalar(name, each) for each in listed(value))}]"
        return self._scalar(name, _plain(value))

    def _scalar(self, name: str, value: Any) -> str:
        """As text, which every kind reads, and which holds any number exactly."""
        if value is None:
            return "null"
        text = as_text(float(value) if isinstance(value, Rational) and value.denominator != 1 else value)
        if "\0" in text or text.encode(errors="ignore").decode() != text:
            raise InputError(f"{name} has {value!r}, which is not UTF-8 text.")
        return literal(text)


@dataclass(frozen=True)
class Function(Option):
    flag: bool = False
    macro: bool = False


@dataclass(frozen=True)
class Source(Option):
    """A table or a file. In Python also an object, so SQL learns only that there is one."""

    metavar: str = "SOURCE"

    def sql(self, name: str, value: Any) -> str:
        return literal(name)


@dataclass(frozen=True)
class Text(Option):
    in_sql = True


@dataclass(frozen=True)
class Texts(Text):
    at_least: int = 0
    at_most: int | None = None

    several = True


@dataclass(frozen=True)
class TimeFormat(Text):
    metavar: str = "FORMAT"


@dataclass(frozen=True)
class Choice(Text):
    among: Sequence[str] = ()


@dataclass(frozen=True)
class Switch(Text):
    default: Any = False


@dataclass(frozen=True)
class Number(Text):
    least: float = 0
    most: float | None = None
    above: bool = False  # whether `least` itself is too little
    metavar: str = "NUMBER"
    advice: str = ""

    @property
    def range(self) -> str:
        if self.most is None:
            return f"of at least {self.least}"
        span = f"above {self.least} and at most" if self.above else f"from {self.least} to"
        return f"{span} {self.most:,}{self.advice}"


@dataclass(frozen=True)
class Whole(Number):
    least: float = 1
    metavar: str = "N"


@dataclass(frozen=True)
class Fraction(Number):
    """A number up to 1, or a percentage."""

    most: float | None = 1
    metavar: str = "FRACTION"


@dataclass(frozen=True)
class Numbers(Text):
    metavar: str = "NUMBERS"

    def sql(self, name: str, value: Any) -> str:
        # As one string: a macro repeats its arguments, and a long list would be parsed each time.
        text = value.strip().strip("[]") if isinstance(value, str) else ", ".join(map(str, listed(value)))
        return self._scalar(name, f"[{text}]")


@dataclass(frozen=True)
class Duration(Text):
    metavar: str = "DURATION"

    def sql(self, name: str, value: Any) -> str:
        if isinstance(value, timedelta):
            nanoseconds = getattr(value, "nanoseconds", 0)  # pandas has them
            rest = Decimal(1000 * (value.seconds * 10**6 + value.microseconds) + nanoseconds).scaleb(-3)
            value = f"{value.days} days {rest.normalize():f} us" if rest else f"{value.days} days"
        elif str(value).endswith(" nanoseconds") and not isinstance(value, str):  # NumPy's timedelta64
            value = f"{Decimal(str(value).split()[0]).scaleb(-3):f} us"
        return super().sql(name, value)


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def listed(value: Any) -> list[Any]:
    """One value or several, as a list."""
    value = _plain(value)
    single = isinstance(value, str | bytes | bytearray) or not isinstance(value, Iterable)
    return [value] if single else list(value)


def _plain(value: Any) -> Any:
    """What a NumPy array of no dimensions holds."""
    return value[()] if type(value).__name__ == "ndarray" and not value.ndim else value

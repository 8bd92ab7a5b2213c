"""Users' text on its way to a message or a terminal."""

from collections.abc import Iterable


def printable(text: str) -> str:
    """The text with control and direction characters spelled out, as in `\\x1b`."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def listed(names: Iterable[str], most: int = 40) -> str:
    names = [shortened(name) for name in names]
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more


def shortened(text: str, most: int = 100) -> str:
    return text if len(text) <= most else text[:most] + "..."

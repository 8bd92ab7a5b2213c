"""Users' text on its way to a terminal."""


def printable(text: str) -> str:
    """The text with control and direction characters spelled out, as in `\\x1b`."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)

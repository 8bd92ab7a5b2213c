"""Users' text on its way into SQL, where it must stay text."""

import re

_PART = r'"(?:[^"]|"")+"|[^."]+'


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def name_parts(name: str, *, fold: bool = False) -> list[str]:
    """Splits `sales."Q1.orders"` at its bare dots. What is no such list is one odd name.

    With `fold`, parts without quotes are put in lower case, as Postgres reads them.
    """
    if not re.fullmatch(rf"(?:{_PART})(?:\.(?:{_PART})){{0,2}}", name):
        return [name]
    return [
        part[1:-1].replace('""', '"') if part[0] == '"' else part.encode().lower().decode() if fold else part
        for part in re.findall(_PART, name)
    ]


def literal(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(literal, value))}]"
    if value is None:
        return "null"
    if isinstance(value, str):
        return "'" + value.replace("'", "''") + "'"
    if isinstance(value, float):
        return f"cast('{value!r}' as double)"
    return str(value).lower()


def as_text(item: object) -> str:
    """The text that SQL casts back to this item."""
    if isinstance(item, bytes | bytearray):
        return "".join(f"\\x{byte:02X}" for byte in item)
    return str(item).lower() if isinstance(item, bool) else str(item)

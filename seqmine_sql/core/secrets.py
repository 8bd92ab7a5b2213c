"""Keeps an address that was given in the wrong place, and so its password, out of all that is shown."""

import glob
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from seqmine_sql.errors import InputError, SeqmineError

HIDDEN = "<not shown: it may hold a password>"

# No user (but Azure's container), no query, and = only as in a folder such as year=2024.
_BARE_URL = re.compile(
    r"((abfs|wasb)s?://[\w-]+@|\w+://?)[\w.-]*(:\d{1,5})?(/[\w.*{},-]*(=[\d*.-]+|=[\w*.-]+(?=/))?)*"
)


def may_hold_password(name: object) -> bool:
    """Every kind of address needs one of `:`, `@` and `=` to set its password apart.

    So a name with one is taken for an address, unless that part is on the disk, or it is a bare URL.
    """
    if not isinstance(name, str | os.PathLike):
        return False
    text = os.path.expanduser(name)
    if not re.search("[:@=]", text) or _BARE_URL.fullmatch(text):
        return False
    path = Path(text)
    known = next((part for part in (path, *path.parents) if _is_on_disk(str(part))), "")
    return bool(re.search("[:@=]", str(path.relative_to(known or path.anchor))))


def _is_on_disk(name: str) -> bool:
    return "\0" not in name and (os.path.exists(name) or any(glob.iglob(name, recursive=True)))


def shown(name: str | os.PathLike[str]) -> str:
    return HIDDEN if may_hold_password(name) else os.fspath(name)


@contextmanager
def discreet(name: object, complaint: str) -> Iterator[None]:
    """If the name may hold a password, an error within says only `complaint`: any other might quote it."""
    try:
        yield
    except (SeqmineError, OSError) as error:
        if not may_hold_password(name):
            raise
        hidden = (type(error) if isinstance(error, SeqmineError) else InputError)(
            f"{complaint} Its name is not repeated here, as it may hold a password. A database goes in db."
        )
        try:
            raise hidden from None
        finally:
            hidden.__context__ = None

"""Sorts a public function's keyword arguments into the dataclasses that define them."""

import dataclasses
import functools
import inspect
from collections.abc import Callable, Mapping
from typing import Any

from seqmine_sql.errors import InputError


def pick[Group](group: type[Group], options: Mapping[str, Any]) -> Group:
    """Build one dataclass from the options that are its fields. None means "not given"."""
    names = [field.name for field in dataclasses.fields(group)]  # type: ignore[arg-type]
    return group(**{name: options[name] for name in names if options.get(name) is not None})


def accepts[Function: Callable[..., Any]](*groups: type) -> Callable[[Function], Function]:
    """Let `**options` take just the fields of these dataclasses, and show them in help()."""

    def decorate(function: Function) -> Function:
        signature = inspect.signature(function)
        named = {p.name: p for p in signature.parameters.values() if p.kind is not p.VAR_KEYWORD}
        for field in (field for group in groups for field in dataclasses.fields(group)):
            default = None if field.default is dataclasses.MISSING else field.default
            keyword = inspect.Parameter(field.name, inspect.Parameter.KEYWORD_ONLY, default=default)
            named.setdefault(field.name, keyword)

        @functools.wraps(function)
        def checked(*args: Any, **options: Any) -> Any:
            for name in options.keys() - named.keys():
                import difflib

                hint = "".join(f" Did you mean {near}?" for near in difflib.get_close_matches(name, named, 1))
                raise InputError(f"{function.__name__}() has no option {name}.{hint}")
            return function(*args, **options)

        checked.__signature__ = signature.replace(parameters=list(named.values()))  # type: ignore[attr-defined]
        return checked  # type: ignore[return-value]

    return decorate

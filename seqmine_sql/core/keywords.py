"""Reads the options that a function declares, and holds the values of one call."""

import functools
import inspect
from collections.abc import Callable, Mapping
from typing import Any, TypeAliasType, Unpack, get_args, get_origin, get_type_hints
lazy import difflib

from seqmine_sql.core.kinds import Function, Option, listed
from seqmine_sql.errors import InputError

type Declared = Mapping[str, Option]


@functools.cache
def declared(taker: Callable[..., Any]) -> Declared:
    """The options of a function or a TypedDict, in order: the parameters that an Option annotates."""
    found: dict[str, Option] = {}
    for name, hint in get_type_hints(taker, include_extras=True).items():
        if get_origin(hint) is Unpack:
            found |= declared(*get_args(hint))
        for note in getattr(hint.__value__ if isinstance(hint, TypeAliasType) else hint, "__metadata__", ()):
            found[name] = note
    return found


class Options:
    """The options of one call, as attributes. One that was not given, or is None, has its default.

    Once a run has settled them, those that SQL reads have the value that it gives, and `on` has the
    conditions that follow from them (see runtime/options.py).
    """

    def __init__(self, taker: Callable[..., Any], arguments: Mapping[str, Any]) -> None:
        self.taker, self.declared = taker, declared(taker)
        self.given = {
            name: listed(value) if option.several else value  # an iterator can be read only once
            for name, option in self.declared.items()
            if (value := arguments.get(name)) is not None
        }
        self.settled: dict[str, Any] = {}
        self.on: dict[str, bool] = {}
        for name, value in self.given.items():
            if isinstance(self.declared[name], Function) and not callable(value):
                raise InputError(f"{name} is {value!r}, but must be a function.")

    def __getattr__(self, name: str) -> Any:
        if name not in vars(self).get("declared", ()):
            raise AttributeError(name)
        return self.settled.get(name, self.given.get(name, self.declared[name].default))

    def but(self, **changes: Any) -> Options:
        return Options(self.taker, self.given | changes)

    def only(self, group: Callable[..., Any]) -> Options:
        return Options(group, self.given)

    def arguments(self) -> dict[str, str]:
        """Those that were given, as a macro would have them."""
        return {
            name: option.sql(name, self.given[name]) if option.in_sql or option.macro else "true"
            for name, option in self.declared.items()
            if name in self.given
        }


def public[**Parameters, Answer](function: Callable[Parameters, Answer]) -> Callable[Parameters, Answer]:
    """Refuses a keyword that the function does not declare, and shows those that it does in help()."""
    signature = inspect.signature(function)
    named = {p.name: p for p in signature.parameters.values() if p.kind is not p.VAR_KEYWORD}
    for name, option in declared(function).items():
        named.setdefault(
            name, inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=option.default)
        )

    @functools.wraps(function)
    def checked(*arguments: Parameters.args, **options: Parameters.kwargs) -> Answer:
        for name in options.keys() - named.keys():
            hint = "".join(f" Did you mean {near}?" for near in difflib.get_close_matches(name, named, 1))
            raise InputError(f"{function.__name__}() has no option {name}.{hint}")
        return function(*arguments, **options)

    plain = [parameter.replace(annotation=parameter.empty) for parameter in named.values()]
    checked.__signature__ = signature.replace(parameters=plain)  # type: ignore[attr-defined]
    return checked

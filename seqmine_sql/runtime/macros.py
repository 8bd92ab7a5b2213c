"""Plays the templates that define macros: `define` makes one, and `shared` calls a piece that several need.

A temporary macro calls each shared piece as a helper macro. A stored one has the piece's text in place of
the call, since a nested call fails from an attached database. The text and its arguments are the same.
"""

import re
import textwrap
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any, override

from seqmine_sql.core.keywords import declared
from seqmine_sql.core.options import Search
from seqmine_sql.core.quoting import literal
from seqmine_sql.runtime.options import Expressions, expressions, refusals
from seqmine_sql.runtime.script import Body, Ctes

# Starts each macro's comment. Stored macros are known as ours by it, so it must never change.
SIGNATURE = "seqmine: "

_PARAMETER = re.compile(r"\b__(argument|table)_(\w+)")


@dataclass(frozen=True)
class Macro:
    name: str
    parameters: Sequence[str]
    body: str
    summary: str = "A part of the other macros."
    example: str | None = None  # which a helper lacks
    scalar: bool = False

    def statements(self, persistent: bool) -> str:
        parameters = textwrap.indent(",\n".join(self.parameters), "    ")
        table = "" if self.scalar else " table"
        comment = SIGNATURE + self.summary + (f" Example: {self.example}" if self.example else "")
        return (
            f"create or replace {'' if persistent else 'temp '}macro {self.name}(\n{parameters}\n)"
            f" as{table}\n{self.body}\n\n"
            f"; comment on macro{table} {self.name} is {literal(comment)}"
        )


class _Parameters(dict[str, str]):
    """In a shared piece, any argument that it reads is a parameter."""

    def __missing__(self, name: str) -> str:
        return f"__argument_{name}"


class Macros(Ctes):
    """`defined` gains each macro, after the helpers that it calls."""

    def __init__(self, *, inline: bool, variables: Mapping[str, Any], piece: str = "") -> None:
        super().__init__()
        self.defined: list[Macro] = []
        self._inline, self._piece, self._common = inline, piece, variables
        self._helpers: dict[str, Macro] = {}
        # Changed in place, since a template takes its variables just once.
        self._sql = Expressions(_Parameters(), {}, {}, [])
        self.variables.update(variables, **vars(self._sql), defined=self.defined)
        self.variables.update(define=self.define, shared=self.shared, reads=self.reads, refusals=refusals)
        self.variables.update(flag=str, cite=lambda text, column: f"'''' || left({text}, 100) || ''''")

    def define(
        self,
        name: str,
        positional: Sequence[str],
        taker: Callable[..., Any] | None,
        summary: str,
        example: str,
        *,
        scalar: bool = False,
        caller: Body,
    ) -> str:
        """A macro with these parameters, then the options that a function or a TypedDict declares."""
        options = {key: option for key, option in (declared(taker) if taker else {}).items() if option.macro}
        self._take(expressions(options, {key: key for key in options}, mining=name.startswith("seq_")))
        self._sql.given.update({key: key for key in positional})
        defaults = [f"{key} := {literal(option.default)}" for key, option in options.items()]
        body = _tidy(self.query(caller=caller))
        self.defined.append(Macro(name, [*positional, *defaults], body, summary, example, scalar))
        return ""

    def shared(self, template: str, **arguments: str) -> str:
        """What stands after `from` for the rows of a template's closing select.

        It gets the caller's tables that it `reads`, and the arguments behind its `given`, `option` and `on`.
        """
        helper = self._helpers.get(template) or self._helper(template)

        def argument(parameter: re.Match[str]) -> str:
            kind, name = parameter.groups()
            if name in arguments or kind == "argument":
                return arguments.get(name) or self._given(name)
            return literal(self.t[name]) if name in self.t else "null"  # which the piece then never reads

        if self._inline:
            return f"(\n{_PARAMETER.sub(lambda found: f'({argument(found)})', helper.body)}\n)"
        return f"{helper.name}({_PARAMETER.sub(argument, ', '.join(helper.parameters))})"

    def reads(self, *tables: str) -> str:
        for name in tables:
            self._define(name, f"from query_table(__table_{name})", stored=False)
        return ""

    def _helper(self, template: str) -> Macro:
        piece = PurePosixPath(template).stem
        player = Macros(inline=self._inline, variables=self._common, piece=f"{piece}_")
        player.defined, player._helpers = self.defined, self._helpers
        options = {name: option for name, option in declared(Search).items() if option.macro}
        player._take(expressions(options, {name: _Parameters()[name] for name in options}, mining=True))
        body = _tidy(player.query(caller=lambda: player.script(template)))
        parameters = list(dict.fromkeys(found[0] for found in _PARAMETER.finditer(body)))
        helper = self._helpers[template] = Macro(f"__seq_{piece}", parameters, body)
        if not self._inline:
            self.defined.append(helper)
        return helper

    def _given(self, name: str) -> str:
        return self._sql.given[name] if self._piece else self._sql.given.get(name, "null")

    def _take(self, sql: Expressions) -> None:
        for name, ours in vars(self._sql).items():
            ours.clear()
            (ours.extend if isinstance(ours, list) else ours.update)(getattr(sql, name))

    @override
    def _fresh(self, name: str) -> str:
        # A piece must not hide a table that it is given.
        return super()._fresh(self._piece + name)


def _tidy(sql: str) -> str:
    return re.sub(r"[ \t]+$", "", sql, flags=re.MULTILINE)

"""The one Jinja environment, over the top-level sql/ folder."""

from contextlib import suppress
from functools import cache
from typing import Any

import jinja2
import jinja2.ext
import jinja2.parser
from jinja2 import nodes

from seqmine_sql.core.options import MAX_PATTERNS
from seqmine_sql.core.quoting import identifier, literal


class _CompiledTemplates(jinja2.FileSystemBytecodeCache):
    """Compiling the templates takes longer than a small run, but a full disk must not fail one."""

    def dump_bytecode(self, bucket: jinja2.bccache.Bucket) -> None:
        with suppress(OSError):
            super().dump_bytecode(bucket)


class _HandsOn(jinja2.ext.Extension):
    """`{% hands_on a, b %}` puts the rest of its template into `{% call scope("a", "b") %}`.

    What does not start with a bare word is an expression: `{% hands_on "L" ~ k %}`.
    """

    tags = {"hands_on"}  # noqa: RUF012

    def parse(self, parser: jinja2.parser.Parser) -> nodes.Node:
        line, names = next(parser.stream).lineno, list[nodes.Expr]()
        while not names or parser.stream.skip_if("comma"):
            word = parser.stream.next_if("name")
            names.append(nodes.Const(word.value) if word else parser.parse_expression())
        end = parser.stream.expect("block_end")
        body = parser.subparse()
        parser.stream.current = end  # the parser has yet to see the tag end
        scope = nodes.Call(nodes.Name("scope", "load"), names, [], None, None)
        return nodes.CallBlock(scope, [], [], body).set_lineno(line)


@cache
def environment() -> jinja2.Environment:
    env = jinja2.Environment(
        loader=jinja2.PackageLoader("seqmine_sql", "sql"),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        extensions=[_HandsOn],
    )
    with suppress(OSError, RuntimeError):
        env.bytecode_cache = _CompiledTemplates(pattern="seqmine_%s.cache")
    env.filters.update(identifier=identifier, literal=literal)
    env.globals.update(upto=upto, MAX_PATTERNS=MAX_PATTERNS)
    return env


def upto(k: int, without: int | None = None) -> list[int]:
    return [i for i in range(1, k + 1) if i != without]


def render(template: str, /, **variables: Any) -> str:
    return environment().get_template(template).render(variables).strip()


def exports(template: str) -> Any:
    """The Jinja macros and constants of a template."""
    return environment().get_template(template).module

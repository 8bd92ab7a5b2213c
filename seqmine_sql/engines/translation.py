"""From DuckDB's dialect to another: sqlglot, with rules for what it gets wrong without a word."""

from abc import ABC, abstractmethod
from collections.abc import Mapping

import sqlglot
from sqlglot import exp

from seqmine_sql.errors import InputError

# sql/dialects/ calls a function that only the target has, such as f(), as native_f().
_NATIVE = "native_"


def parse(statement: str) -> exp.Expr:
    return sqlglot.parse_one(statement, "duckdb")


def tables_in(tree: exp.Expr) -> set[str]:
    return {table.name for table in tree.find_all(exp.Table)}


class Translation(ABC):
    """`names` has the engine's own SQL for the tables that statements name. It is never translated."""

    dialect: str

    def __init__(self, names: Mapping[str, str]) -> None:
        self._names = names
        self._target = sqlglot.Dialect.get_or_raise(self.dialect)

    def sql(self, tree: exp.Expr) -> str:
        """Uses up the tree."""
        return self._target.generate(
            tree.transform(self._rewritten, copy=False),
            copy=False,
            comments=False,
            unsupported_level=sqlglot.ErrorLevel.RAISE,
        )

    def fill(self, text: str, *parts: exp.Expr) -> str:
        """Text of the target's dialect, with these expressions translated into its braces."""
        return text.format(*(self.sql(part.copy()) for part in parts))

    def one_select(self, query: str) -> str:
        """A user's query, which is in the target's dialect, without its closing semicolon."""
        try:
            tokens = self._target.tokenize(query)
        except sqlglot.TokenError:
            raise InputError("The query is not valid: a quote or a comment is left open.") from None
        while tokens and tokens[-1].token_type == sqlglot.TokenType.SEMICOLON:
            query = query[: tokens.pop().start]
        if any(token.token_type == sqlglot.TokenType.SEMICOLON for token in tokens):
            raise InputError("query must be a single SELECT, but it holds several statements.")
        return query

    @abstractmethod
    def literal(self, text: str) -> str: ...

    @abstractmethod
    def rule(self, node: exp.Expr) -> str | None:
        """The target's SQL for a node, or None to leave it to sqlglot."""

    @abstractmethod
    def function(self, name: str, arguments: list[exp.Expr]) -> str | None:
        """The same for a function that sqlglot does not know."""

    def _rewritten(self, node: exp.Expr) -> exp.Expr:
        match node:
            case exp.Identifier(parent=exp.Table(), arg_key="this") if node.name in self._names:
                text: str | None = self._names[node.name]
            case exp.Literal(is_string=True):
                text = self.literal(node.name)
            case exp.Anonymous() if node.name.startswith(_NATIVE):
                text = f"{node.name.removeprefix(_NATIVE)}({', '.join(map(self.sql, node.expressions))})"
            case exp.Anonymous():
                text = self.function(node.name.lower(), node.expressions)
            case exp.DataType(this=exp.DType.INT128):
                text = "decimal(38, 0)"
            # Each engine has its own order of precedence for these.
            case exp.BitwiseAnd() | exp.BitwiseOr():
                sign = "&" if isinstance(node, exp.BitwiseAnd) else "|"
                text = self.fill(f"(({{}}) {sign} ({{}}))", node.left, node.right)
            case _:
                text = self.rule(node)
        return node if text is None else exp.Var(this=text)

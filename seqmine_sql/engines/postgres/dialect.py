"""The rules for Postgres."""

from sqlglot import exp

from seqmine_sql.engines.translation import Translation
from seqmine_sql.errors import InputError


class ToPostgres(Translation):
    dialect = "postgres"

    def literal(self, text: str) -> str:
        if "\0" in text:
            raise InputError(f"Postgres has no text with a NUL character, as in {text!r}.")
        quoted = "'" + text.replace("'", "''") + "'"
        return "E" + quoted.replace("\\", "\\\\") if "\\" in text else quoted

    def function(self, name: str, arguments: list[exp.Expr]) -> str | None:
        text = {
            "bit_count": "cast(bit_count(cast(cast({} as bigint) as bit(64))) as int)",
            "epoch_us": "(extract(epoch from {}) * 1000000)",
            "isfinite": "(cast({} as text) not in ('NaN', 'Infinity', '-Infinity', 'infinity', '-infinity'))",
            "to_microseconds": "(({}) * interval '1 microsecond')",
        }.get(name)
        return text and self.fill(text, *arguments)

    def rule(self, node: exp.Expr) -> str | None:
        return self._arithmetic(node) or self._text(node) or self._nested(node)

    def _arithmetic(self, node: exp.Expr) -> str | None:
        match node:
            # div() is slow and gives a numeric, as does the sum of bigints.
            case exp.IntDiv():
                return self.fill("(cast({} as bigint) / {})", node.left, node.right)
            case exp.ToDays():
                return self.fill("(({}) * interval '1 day')", node.this)
        return None

    def _text(self, node: exp.Expr) -> str | None:
        match node:
            # There is no cast that gives null. A bad value is an error, which names it.
            case exp.TryCast():
                return self.fill("cast(nullif(trim({}), '') as {})", node.this, node.to)
            case exp.Cast() if node.to.is_type("text", "varchar"):
                return self.fill('(cast({} as text) collate "C")', node.this)
            case exp.RegexpFullMatch():
                return self.fill("({} ~ {})", node.this, exp.Literal.string(f"^(?:{node.expression.name})$"))
            # Empty text is one empty part, not none.
            case exp.Split():
                parts = self.fill("string_to_array({}, {})", node.this, node.expression)
                return f"coalesce(nullif({parts}, '{{}}'), array[''])"
        return None

    def _nested(self, node: exp.Expr) -> str | None:
        match node:
            case exp.Explode(this=exp.GenerateSeries() as series):
                return self.fill("generate_series({}, {})", series.args["start"], series.args["end"])
            # As literals, these take their type from the other branch of a case.
            case exp.Array(expressions=[]):
                return "'{}'"
            case exp.Array(expressions=[exp.Null()]):
                return "'{null}'"
            # A table cannot hold a row of no declared type.
            case exp.Struct():
                fields = (
                    self.fill("{}, {}", exp.Literal.string(field.name), field.expression)
                    for field in node.expressions
                )
                return f"jsonb_build_object({', '.join(fields)})"
        return None

"""The rules for Spark."""

import re

from sqlglot import exp

from seqmine_sql.engines.translation import Translation

SHARD = "shard"  # the column by which a work table is partitioned, if it has it (see sql/count/shards.sql)


def quoted(name: str) -> str:
    return "`" + name.replace("`", "``") + "`"


class ToSpark(Translation):
    dialect = "spark"

    def literal(self, text: str) -> str:
        # ${...} would be replaced by a setting, even within quotes.
        return "'" + re.sub(r"[\\']", r"\\\g<0>", text).replace("${", r"\u0024{") + "'"

    def function(self, name: str, arguments: list[exp.Expr]) -> str | None:
        # By way of the session's zone, times without one would merge where its clocks change.
        if name == "epoch_us" and not arguments[0].is_type("timestamptz"):
            seconds = self.fill("{} - timestamp_ntz '1970-01-01 00:00:00'", *arguments)
            return f"(cast({seconds} as decimal(19, 6)) * 1000000)"
        text = {
            "epoch_us": "unix_micros({})",
            "isfinite": "(cast({} as string) not in ('NaN', 'Infinity', '-Infinity'))",
            "to_microseconds": "(({}) * interval '0.000001' second)",
        }.get(name)
        return text and self.fill(text, *arguments)

    def rule(self, node: exp.Expr) -> str | None:
        match node:
            case exp.Select():
                _join_shards_in_place(node)
            case exp.Window(this=exp.RowNumber()) if not node.args.get("order") and not node.args.get(
                "alias"
            ):
                return "row_number() over (order by 0)"
            # sqlglot would add an order for nulls.
            case exp.Ordered(parent=exp.Distribute()):
                return self.fill("{}", node.this)
            # A frame's bound must be a literal.
            case exp.Coalesce(parent=exp.WindowSpec(), this=exp.Cast(this=bound)):
                return f"{bound.name if bound.is_string else 0}BD"
            # Spark would compute a window in the branch that is never taken.
            case exp.Case(args={"ifs": [exp.If(this=exp.Is(this=exp.Cast(this=exp.Null()))) as taken]}):
                return self.fill("({})", taken.args["true"])
            case exp.ToDays():
                return self.fill("make_dt_interval({})", node.this)
        return self._text(node) or self._lists(node)

    def _text(self, node: exp.Expr) -> str | None:
        match node:
            case exp.Collate():
                return self.fill("collate({}, 'UTF8_BINARY')", node.this)
            # Java's $ also matches before a closing line break.
            case exp.RegexpLike():
                form = re.sub(r"\$(?=\||$)", r"\\z", node.expression.name)
                return self.fill("({} rlike {})", node.this, exp.Literal.string(form))
            case exp.RegexpFullMatch():
                return self.fill(
                    "({} rlike {})", node.this, exp.Literal.string(rf"^(?:{node.expression.name})\z")
                )
            case exp.Split():
                form = "".join(rf"\x{{{ord(character):x}}}" for character in node.expression.name)
                return self.fill("split({}, {})", node.this, exp.Literal.string(form))
        return None

    def _lists(self, node: exp.Expr) -> str | None:
        match node:
            # explode() cannot stand inside an expression.
            case exp.Cast(this=exp.Explode() as rows):
                return self.fill("explode(cast({} as array<{}>))", rows.this, node.to)
            # Left to itself, sequence() counts down.
            case exp.GenerateSeries():
                ends = node.args["start"], node.args["end"]
                return self.fill("case when {0} <= {1} then sequence({0}, {1}, 1) end", *ends)
            case exp.ArrayAgg(this=exp.Order(expressions=[key]) as order):
                pairs = self.fill("collect_list(named_struct('key', {}, 'value', {}))", key.this, order.this)
                return f"sort_array({pairs}).value"
            # Spark's own gives a double.
            case exp.PercentileDisc():
                text = "element_at(sort_array(collect_list({0})), cast(ceil({1} * count({0})) as int))"
                return self.fill(text, node.this, node.expression)
        return None


def _join_shards_in_place(select: exp.Select) -> None:
    """Two sides that are partitioned alike need only a hash join. The query's other tables are of patterns.

    Those are broadcast even if they are the larger, since moving a sharded one would undo its partitioning.
    """
    by_shard = {
        join.alias_or_name: any(column.name == SHARD for column in on.find_all(exp.Column))
        for join in select.args.get("joins") or []
        if (on := join.args.get("on"))
    }
    if any(by_shard.values()):
        hints = [f"{'shuffle_hash' if alike else 'broadcast'}({name})" for name, alike in by_shard.items()]
        select.set("hint", exp.Hint(expressions=[exp.Var(this=hint) for hint in hints]))

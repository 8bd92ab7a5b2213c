"""The rules for Spark."""

import re
from collections.abc import Mapping

from sqlglot import exp

from seqmine_sql.engines.translation import Translation

SHARD = "shard"  # the column by which a work table is partitioned, if it has it (see sql/dialects/spark.sql)


def quoted(name: str) -> str:
    return "`" + name.replace("`", "``") + "`"


class ToSpark(Translation):
    dialect = "spark"

    def __init__(self, names: Mapping[str, str]) -> None:
        super().__init__(names)
        self.with_shard: set[str] = set()  # the work tables that have the column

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
            case exp.Subquery(alias="per_shard"):
                self._carry_shard(node)
            case exp.Window(this=exp.RowNumber()) if not node.args.get("order") and not node.args.get(
                "alias"
            ):
                return "row_number() over (order by 0)"
            # sqlglot would add an order for nulls.
            case exp.Ordered(parent=exp.Distribute()):
                return self.fill("{}", node.this)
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

    def _carry_shard(self, query: exp.Expr) -> bool:
        """Makes a query work within each shard, and hand that column on. Returns whether it has one."""
        match query:
            case exp.Table():
                return query.name in self.with_shard
            case exp.Subquery():
                return self._carry_shard(query.this)
            case exp.Union():
                return self._carry_shard(query.left) & self._carry_shard(query.right)
            case exp.Select() if SHARD in query.named_selects or query.meta.get(SHARD):
                return True
            case exp.Select() if (source := query.args.get("from_")) and self._carry_shard(source.this):
                self._keep_to_shard(query, source.this.alias_or_name)
                return True
        return False

    def _keep_to_shard(self, select: exp.Select, source: str) -> None:
        """Adds the shard of its first table to each join, group and window of a select, and to its result."""
        select.meta[SHARD] = True
        shard = exp.column(SHARD, source)
        joins = select.args.get("joins") or []
        in_place = [join for join in joins if self._carry_shard(join.this)]
        for join in in_place:
            join.on(exp.column(SHARD, join.alias_or_name).eq(shard), copy=False)
        # Sides that are partitioned alike need only a hash join. The other tables are of patterns. They are
        # broadcast even if they are the larger, since moving a sharded one would undo its partitioning.
        if in_place:
            ways = [("shuffle_hash" if join in in_place else "broadcast", join) for join in joins]
            hints = [exp.Var(this=f"{way}({join.alias_or_name})") for way, join in ways]
            select.set("hint", exp.Hint(expressions=hints))
        if group := select.args.get("group"):
            group.append("expressions", shard.copy())
        for window in select.find_all(exp.Window):
            if window.parent_select is select and not window.args.get("alias"):
                window.append("partition_by", shard.copy())
        starred = {column.text("table") or source for column in select.selects if column.is_star}
        if starred.isdisjoint([source, *(join.alias_or_name for join in in_place)]):
            select.append("expressions", shard)

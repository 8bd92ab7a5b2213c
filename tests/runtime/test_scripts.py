"""What a script hands on, in both players, and the primitives that each engine gives it."""

import duckdb
import pytest

from seqmine_sql.core.templates import environment, exports
from seqmine_sql.runtime.script import Ctes
from tests.io_support import opened

SCRIPT = """\
{% hands_on total, doubled %}
{% call table("numbers") %}select 2 * n as n from {{ t.numbers }}{% endcall %}
{% call table("spent") %}select n + 1 as n from {{ t.numbers }}{% endcall %}
{% call table("total") %}select sum(n) as n from {{ t.spent }}{% endcall %}
{% call view("doubled") %}select n from {{ t.numbers }}{% endcall %}
"""
READ = "select (from {total}), (select max(n) from {doubled}), (select max(n) from {numbers})"


def play(player):
    player.table("numbers", caller=lambda: "select * from range(4) as numbers(n)")
    script = environment().from_string(SCRIPT)
    environment().from_string("{% include script %}").render(player.variables, script=script)
    assert sorted(player.t.meanings) == ["doubled", "numbers", "total"]
    return READ.format_map(player.t)


def test_a_run_keeps_only_what_is_handed_on_or_read_by_it():
    con = duckdb.connect()

    def tables():
        return sorted(name.rpartition("_")[2] for (name,) in con.sql("show tables").fetchall())

    with opened(con=con) as run:
        assert run.engine.fetch(play(run)) == [(16, 6, 3)]
        assert tables() == ["numbers", "numbers", "total"]
        run.keep_only("total")
        assert tables() == ["total"]


def test_a_macro_hands_on_the_same():
    player = Ctes()
    assert duckdb.connect().sql(player.query(caller=lambda: play(player))).fetchall() == [(16, 6, 3)]


@pytest.mark.parametrize("engine", ["postgres", "spark"])
def test_each_engine_has_the_same_primitives(engine):
    def primitives(name):
        defined = vars(exports(f"dialects/{name}.sql")).items()
        return {name: getattr(value, "arguments", None) for name, value in defined if name[0] != "_"}

    assert "pack" in primitives(engine) and primitives(engine) == primitives("duckdb")

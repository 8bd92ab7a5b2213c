"""The synthetic data: repeatable, of the shape that was asked for, and with sequences planted in it."""

import random
from collections import Counter
from functools import cache
from itertools import combinations

import duckdb
import pytest

from seqmine_sql import InputError, generate, synthetic
from seqmine_sql.cli import run
from tests import oracle

SMALL = {"n_sequences": 500, "n_items": 1000, "n_patterns": 200, "n_itemsets": 500}
FLAGS = ["-D", "500", "-N", "1000", "--n-patterns", "200", "--n-itemsets", "500"]


def rows(**options):
    with generate(**SMALL | options) as table:
        return [(row["id"], row["time"], row["item"]) for row in table.to_dicts()]


usual = cache(rows)


def means(data):
    transactions = {(id_, time) for id_, time, _ in data}
    return len(transactions) / len({id_ for id_, _, _ in data}), len(data) / len(transactions)


def test_rows_are_sorted_distinct_and_numbered_from_one():
    assert usual() == sorted(set(usual()))
    sequences = oracle.sequences(usual())
    assert list(sequences) == list(range(1, 501))
    for sequence in sequences.values():
        assert [time for time, _ in sequence] == list(range(1, len(sequence) + 1))
    assert all(1 <= item <= 1000 for _, _, item in usual())


def test_threads_and_batches_do_not_change_the_data(monkeypatch):
    expected = usual()
    assert rows(threads=1) == expected
    monkeypatch.setattr(synthetic, "ROWS_PER_RANGE", 2000)
    assert rows(threads=4) == expected


def test_a_smaller_set_is_the_start_of_a_larger_one():
    assert rows(n_sequences=20) == [row for row in usual() if row[0] <= 20]


@pytest.mark.parametrize(
    "option",
    [{"seed": 1}, {"pattern_steps": 6}, {"pattern_items": 2}, {"n_patterns": 50}, {"n_itemsets": 50}],
    ids=str,
)
def test_each_parameter_changes_the_data(option):
    assert rows(**option) != usual()


@pytest.mark.parametrize(("c", "t"), [(10, 2.5), (10, 5), (20, 2.5)])
def test_the_means_are_near_c_and_t(c, t):
    assert means(rows(mean_transactions=c, mean_items=t)) == pytest.approx((c, t), rel=0.17)


def test_order_is_planted():
    def most_shared(data):
        baskets = ([items for _, items in sequence] for sequence in data)
        pairs = ({(x, y) for a, b in combinations(steps, 2) for x in a for y in b} for steps in baskets)
        counts = Counter(pair for found in pairs for pair in found)
        return max(n - counts[y, x] for (x, y), n in counts.items())

    sequences = oracle.sequences(usual()).values()
    shuffled = [random.Random(at).sample(sequence, len(sequence)) for at, sequence in enumerate(sequences)]
    assert most_shared(sequences) > 1.5 * most_shared(shuffled)


def test_the_smallest_parameters():
    ones = dict.fromkeys([*SMALL, "mean_transactions", "mean_items", "pattern_steps", "pattern_items"], 1)
    assert rows(**ones) == [(1, 1, 1)]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("n_sequences", 0),
        ("n_items", 2.5),
        ("mean_items", 0.5),
        ("pattern_steps", float("nan")),
        ("seed", "one"),
    ],
)
def test_a_bad_parameter_is_named(name, value):
    with pytest.raises(InputError, match=name):
        generate(**{name: value})


@pytest.mark.parametrize("name", ["rows.csv", "rows.parquet"])
def test_the_command_writes_rows(tmp_path, name):
    assert run(["generate", *FLAGS, "--output", str(tmp_path / name)]) == 0
    assert duckdb.connect().execute("from query_table(?)", [str(tmp_path / name)]).fetchall() == usual()


def test_the_command_saves_a_table(tmp_path):
    db = str(tmp_path / "demo.duckdb")
    duckdb.connect(db).close()
    assert run(["generate", *FLAGS, "--db", db, "--into", "events"]) == 0
    with duckdb.connect(db) as con:
        assert con.execute("from events order by all").fetchall() == usual()


def test_the_command_writes_spmf_sequences(tmp_path, capfd, monkeypatch):
    monkeypatch.setattr(synthetic, "ROWS_PER_RANGE", 2000)
    assert run(["generate", *FLAGS, "--output", str(tmp_path / "data.spmf")]) == 0
    assert (tmp_path / "data.spmf").read_text().splitlines() == [
        "".join(" ".join(map(str, sorted(items))) + " -1 " for _, items in sequence) + "-2"
        for sequence in oracle.sequences(usual()).values()
    ]
    assert run(["generate", *FLAGS, "--format", "spmf"]) == 0
    assert capfd.readouterr().out == (tmp_path / "data.spmf").read_text()

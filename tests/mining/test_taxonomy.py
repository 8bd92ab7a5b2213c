import duckdb
import pytest

from seqmine_sql import InputError
from tests import oracle
from tests.ways import store

REFUSED = (InputError, duckdb.InvalidInputException)
LEVELS = ["product", "category", "department"]


def singles(found):
    return {pattern[0][0]: count for pattern, count in found}


@pytest.mark.parametrize(
    ("edges", "route"),
    [
        ([("x", "a"), ("a", "b"), ("b", "c"), ("c", "a"), ("c", "top")], "a -> b -> c -> a"),
        ([("a", "a")], "a -> a"),
    ],
)
def test_a_cycle_is_named(mine, edges, route):
    with pytest.raises(REFUSED, match=f"cycle: {route}"):
        mine([(1, 1, "x")], min_count=1, taxonomy=edges)


def test_roots_may_have_null_parents_and_edges_may_repeat(mine):
    edges = [("tea", "drink"), ("tea", "drink"), ("drink", None)]
    assert singles(mine([(1, 1, "tea")], min_count=1, taxonomy=edges)) == {"tea": 1, "drink": 1}


def test_nodes_of_another_type_make_all_items_text(con, mine):
    rows = [(1, 1, 7), (2, 1, 8)]
    found = mine(rows, min_count=1, taxonomy=[("7", "odd"), ("008", "padded")], max_items=1)
    assert singles(found) == {"7": 1, "8": 1, "odd": 1}
    con.execute("create or replace table wide as select 7::bigint as child, 100::bigint as parent")
    assert singles(mine(rows, min_count=1, taxonomy="wide")) == {7: 1, 8: 1, 100: 1}


def test_numbered_products_under_named_categories(mine):
    assert singles(mine([(1, 1, 7)], min_count=1, taxonomy=[(7, "007")])) == {"7": 1, "007": 1}


def test_a_filter_may_name_a_node(mine):
    rows = [(1, 1, 7), (1, 2, 8)]
    found = mine(rows, min_count=1, taxonomy=[("7", "odd")], starts_with=["odd"])
    assert found == [((("odd",),), 1), ((("odd",), ("8",)), 1)]


def test_levels_keep_equal_names_apart(con, mine):
    products = [
        (1, "MISC", "FOOD"),
        (2, "MISC", "TOYS"),
        (3, "FOOD", "FOOD"),
        (4, None, "TOYS"),
        (5, "X", None),
    ]
    store(con, "products", products, " ".join(LEVELS))
    rows = [(product, 1, product) for product in range(1, 7)]
    found = singles(mine(rows, min_count=1, taxonomy="products", taxonomy_levels=LEVELS))
    assert found == {
        **dict.fromkeys("123456", 1),
        **{"FOOD": 2, "FOOD/FOOD": 1, "FOOD/MISC": 1, "TOYS": 2, "TOYS/MISC": 1, "/X": 1},
    }


def test_levels_are_the_same_as_their_edges(con, mine):
    store(
        con,
        "products",
        [("d", "a", "tea"), ("d", "a", "cola"), ("d", "b", "bun")],
        "department category product",
    )
    edges = [("tea", "d/a"), ("cola", "d/a"), ("bun", "d/b"), ("d/a", "d"), ("d/b", "d")]
    rows = [(1, 1, "tea"), (1, 2, "bun"), (2, 1, "cola"), (2, 1, "bun"), (2, 2, "bun")]
    options = {"min_count": 1, "min_interest": 1.1, "keep": "closed"}
    found = mine(rows, taxonomy="products", taxonomy_levels=LEVELS, **options)
    assert found == oracle.mine(rows, taxonomy=edges, **options)


def test_paths_that_would_collide_are_spelled_out(con, mine):
    store(con, "products", [("p", "b/c", "a"), ("q", "c", "a/b"), ("r", "x", "p")], " ".join(LEVELS))
    rows = [(1, 1, "p"), (2, 1, "q"), (3, 1, "r")]
    found = singles(mine(rows, min_count=1, taxonomy="products", taxonomy_levels=LEVELS))
    assert found == dict.fromkeys(["p", "q", "r", "a", "a/b", "a/b%2Fc/", "a%2Fb/c/", "p/", "p/x"], 1)


def test_a_missing_column_lists_those_there_are(con, mine):
    store(con, "products", [("tea", "drink")], "product category")
    with pytest.raises(REFUSED, match=r"child.*product, category"):
        mine([(1, 1, "tea")], min_count=1, taxonomy="products")

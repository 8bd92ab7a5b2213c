"""The papers' examples, down to their intermediate tables."""

import itertools
import re
from collections import defaultdict

import duckdb
import pytest

import seqmine_sql
from tests.cases import FIXTURES, SMALL_CASES, answer_of, rows_of
from tests.cases import WORKED_EXAMPLES as EXAMPLES
from tests.ways import store

FIVE, TRANSFORMED = EXAMPLES["five_customers"], EXAMPLES["five_transformed"]
ALGORITHMS = ["gsp", "apriori-all", "apriori-some", "dynamic-some"]


def watched(rows, **options):
    """The passes of a run, and each work table's rows after every statement that wrote to it."""
    tables = defaultdict(list)

    def look(statement):
        if written := re.match(r"(?:create temp table|insert into) (seqmine_\w{8}_\d+_(\w+))", statement):
            found = con.execute(f"from {written[1]}")
            names = [column[0] for column in found.description]
            tables[written[2]].append([dict(zip(names, row, strict=True)) for row in found.fetchall()])

    with duckdb.connect() as con:
        return seqmine_sql.mine(store(con, "events", rows), con=con, on_sql=look, **options).passes, tables


def sequences(table):
    """The rows of a Ck or Lk as patterns. In these examples litemset n is the item n."""
    return sorted([[value] for name, value in row.items() if name.startswith("litemset")] for row in table)


def counted(table):
    return sorted([sequences([row])[0], row["support_count"]] for row in table)


def of_length(k):
    return sorted(row for row in TRANSFORMED["frequent"] if len(row[0]) == k)


def test_litemsets_and_the_transformed_database():
    _, tables = watched(rows_of(FIVE["database"]), algorithm="apriori-all", min_support=0.25)
    litemsets = {str(row["litemset"]): row["step"] for row in tables["litemsets"][0]}
    assert litemsets == FIVE["litemset_ids"]

    ids = {row["customer"]: row["id"] for row in tables["customers"][0]}
    transformed = defaultdict(lambda: defaultdict(list))
    for row in sorted(tables["events"][-1], key=lambda row: (row["position"], row["symbol"])):
        transformed[ids[row["customer"]]][row["position"]].append(row["symbol"])
    assert {id_: list(steps.values()) for id_, steps in transformed.items()} == FIVE["transformed"]


def test_the_manual_shows_the_real_rows_of_a_pass():
    _, tables = watched(rows_of(FIVE["database"]), min_count=2)
    forms = {"mask": "{:05b}".format, "link_key": lambda key: f"{key >> 32}, {key % 2**32}"}
    manual = (FIXTURES.parent / "docs" / "how-it-works.md").read_text(encoding="utf-8")
    shown = re.findall(r"<!-- rows of (.*) -->\n((?:\|.*\n)+)", manual)
    assert len(shown) == 7
    for names, text in shown:
        heading, _, *rows = (line.strip("| ").split(" | ") for line in text.splitlines())
        columns = {name: index for index, name in enumerate(heading) if name.islower()}
        assert sorted([row[index] for index in columns.values()] for row in rows) in [
            sorted([forms.get(name, str)(row[name]) for name in columns] for part in parts for row in part)
            for parts in itertools.product(*(tables[name] for name in names.split()))
        ], text


def test_apriori_all_pass_by_pass():
    passes, tables = watched(rows_of(TRANSFORMED["database"]), algorithm="apriori-all", min_count=2)
    for k in (1, 2, 3, 4):
        assert counted(tables[f"L{k}"][-1]) == of_length(k)
    assert passes[1].candidates == TRANSFORMED["apriori_all"]["C2_size"]
    assert sequences(tables["C3"][-1]) == sorted(pattern for pattern, _ in TRANSFORMED["apriori_all"]["C3"])
    _, joined, pruned = tables["C4"]
    assert sequences(joined) == EXAMPLES["apriori_generate"]["joined"]
    assert sequences(pruned) == EXAMPLES["apriori_generate"]["pruned"]
    assert sequences(tables["C5"][-1]) == []


def test_the_candidate_join_is_the_papers():
    statements = []
    rows = rows_of(TRANSFORMED["database"])
    seqmine_sql.mine(rows, algorithm="apriori-all", min_count=2, on_sql=statements.append).close()
    assert (
        "insert into C4 select p.litemset1, p.litemset2, p.litemset3, q.litemset3 from L3 p, L3 q "
        "where p.litemset1 = q.litemset1 and p.litemset2 = q.litemset2"
    ) in [" ".join(re.sub(r"seqmine_\w{8}_\d+_", "", text).split()) for text in statements]


def test_apriori_some_with_next_2k():
    expected = TRANSFORMED["apriori_some"]
    rows = rows_of(TRANSFORMED["database"])
    passes, tables = watched(rows, algorithm="apriori-some", next_length=lambda k, hit: 2 * k, min_count=2)
    assert [(p.k, p.phase, p.counted, p.candidates, p.large) for p in passes[2:]] == [
        (3, "forward", False, 7, None),
        (4, "forward", True, 2, 1),
        (3, "backward", True, 3, 1),
    ]
    _, _, forward, backward = tables["C3"]
    assert sequences(forward) == expected["C3"]
    assert sequences(tables["C4"][-1]) == expected["C4"]
    assert sequences(tables["C5"][-1]) == expected["C5"]
    assert sequences(backward) == sorted(pattern for pattern, _ in expected["backward_counted_3"])
    assert counted(tables["L3"][0]) == [row for row in expected["backward_counted_3"] if row[1] >= 2]


def test_dynamic_some_with_stride_2():
    expected = TRANSFORMED["dynamic_some"]
    _, tables = watched(rows_of(TRANSFORMED["database"]), algorithm="dynamic-some", min_count=2)
    assert counted(tables["C4"][0]) == expected["forward_C4"]
    assert counted(tables["C6"][0]) == expected["forward_C6"]
    _, _, intermediate, backward = tables["C3"]
    assert sequences(intermediate) == expected["intermediate_C3"]
    assert sequences(tables["C5"][-1]) == expected["intermediate_C5"]
    assert sequences(backward) == sorted(pattern for pattern, _ in expected["backward_counted_3"])


def test_otf_generate_on_one_more_customer():
    example = EXAMPLES["otf_generate"]
    rows = rows_of(TRANSFORMED["database"] | {"6": example["database"]["1"]})
    _, tables = watched(rows, algorithm="dynamic-some", min_count=2)
    assert sequences(tables["L2"][0]) == example["L2"]
    before = TRANSFORMED["dynamic_some"]["forward_C4"]
    assert counted(tables["C4"][0]) == [[p, n + (p in example["generated"])] for p, n in before]


@pytest.mark.parametrize("options", [{}, {"max_gap": 9}])
def test_gsp_join_and_prune(options):
    example = EXAMPLES["gsp_generate"]
    database = {n: list(enumerate(pattern)) for n, pattern in enumerate(example["L3"])}
    passes, tables = watched(rows_of(database), min_count=1, **options)
    assert (passes[2].large, passes[3].candidates) == (len(example["L3"]), len(example["pruned"]))
    joined, pruned = (
        [(row["n_steps"], row["extension"] // 2) for row in rows] for rows in tables["candidates"][-2:]
    )
    assert pruned == [(len(pattern), pattern[-1][-1]) for pattern in example["pruned"]]
    if options:  # under a max_gap, the other one lasts until its inner items are deleted
        assert sorted(joined) == [(len(pattern), pattern[-1][-1]) for pattern in example["joined"]]


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_five_customers_from_their_dated_rows(algorithm):
    source = FIXTURES / "five_customers.csv"
    with seqmine_sql.mine(source, algorithm=algorithm, keep="maximal", min_support=0.25) as result:
        assert [row["label"] for row in result] == ["(30) -> (90)", "(30) -> (40, 70)"]
        assert (result.n_sequences, result.min_count) == (5, 2)


@pytest.mark.parametrize("name", ["five_customers", "five_transformed", *EXAMPLES["edge_cases"]])
def test_frequent_and_maximal(mine, name):
    example = EXAMPLES.get(name) or EXAMPLES["edge_cases"][name]
    rows = rows_of(example["database"])
    assert mine(rows, **example["options"]) == answer_of(example["frequent"])
    if "maximal" in example:
        assert mine(rows, keep="maximal", **example["options"]) == answer_of(example["maximal"])


@pytest.mark.parametrize("algorithm", ALGORITHMS[1:])
@pytest.mark.parametrize("name", ["repeated_element", "maximal_among_length_one"])
def test_the_published_slips(driver, name, algorithm):
    example = EXAMPLES["edge_cases"][name]
    found = driver(rows_of(example["database"]), algorithm=algorithm, **example["options"])
    assert found == answer_of(example["maximal"])


@pytest.mark.parametrize("run", EXAMPLES["books"]["runs"])
def test_books(mine, run):
    assert mine(rows_of(EXAMPLES["books"]["database"]), **run["options"]) == answer_of(run["frequent"])


@pytest.mark.parametrize("case", EXAMPLES["contains"]["cases"])
def test_containment_at_the_boundaries(driver, case):
    found = driver(rows_of(EXAMPLES["contains"]["database"]), min_count=1, max_items=4, **case["options"])
    assert (answer_of([(case["pattern"], 1)])[0] in found) == case["contained"]


def test_only_contiguous_subsequences_are_absorbed(mine):
    example = EXAMPLES["contiguous"]
    # Each case is a sequence of its own, so it is maximal unless the long one absorbs it.
    patterns = [example["sequence"], *(case["pattern"] for case in example["cases"])]
    rows = rows_of({n: list(enumerate(pattern)) for n, pattern in enumerate(patterns)})
    kept = [pattern for pattern, _ in mine(rows, min_count=1, max_gap=1, keep="maximal")]
    for case in example["cases"]:
        assert (tuple(map(tuple, case["pattern"])) in kept) != case["contiguous"]


@pytest.mark.parametrize("case", SMALL_CASES, ids=lambda case: case["name"])
def test_small_cases(mine, case):
    assert mine(case["rows"], **case["options"]) == answer_of(case["expected"])

"""One table of sources, through the driver and the macro: each is read rightly, or the cause is named."""

import json
import random
import warnings
from datetime import timedelta

import duckdb
import pytest

import seqmine_sql
from seqmine_sql import InputError
from seqmine_sql.macros.definitions import definitions
from tests import oracle
from tests.cases import FIXTURES, answer_of, random_case
from tests.ways import by_macro, by_python, store

INPUT = FIXTURES / "input"
REFUSED = (InputError, duckdb.InvalidInputException)


@pytest.fixture(params=[by_python, by_macro])
def call(request):
    return request.param


def two(first, second):
    """A file in which b follows a, if its times are read rightly."""
    return f'id,time,item\n1,"{second}",b\n1,"{first}",a\n'


def rows(*selects):
    return "select " + " union all select ".join(selects)


def items(*cells):
    quoted = ('"' + cell.replace('"', '""') + '"' for cell in cells)
    return "id,time,item\n" + "".join(f"1,{time},{cell}\n" for time, cell in enumerate(quoted))


A_THEN_B = {"(a) -> (b)": 1}
SEMICOLONS = "id;time;item\n1;999;a\n1;1.234;b\n"
APART = {"(a)": 1, "(b)": 1}

# A fixture, the text of a CSV file or a query; options; and the maximal patterns with their supports.
READ = {
    "a blank id": (INPUT / "blank_id.jsonl", {"min_count": 2}, {"(cart)": 1}),
    "blank text in a table": (
        rows(
            "'u' as id, 1 as time, 'a' as item",
            "'u', 2, chr(9)",
            "' ', 1, 'b'",
            "chr(160), 1, 'b'",
            "'v', 1, ''",
        ),
        {},
        {"(a)": 0.5},
    ),
    "null and blank in JSON columns": (
        rows(
            "'7'::json as id, 1 as time, '5'::json as item",
            "'7', 2, 'null'",
            """'7', 3, '""'""",
            "'null', 1, '6'",
            """'" "', 1, '6'""",
        ),
        {},
        {"(5)": 1},
    ),
    "a blank variant": (
        rows("'u'::variant as id, 1 as time, 'a' as item", "''::variant, 1, 'b'"),
        {},
        {"(a)": 1},
    ),
    "blank items in a list": (rows("1 as id, 1 as time, ['a', ' ', ''] as item"), {}, {"(a)": 1}),
    "a blank part of an id": (
        rows("'x' as shop, 'u' as id, 1 as time, 'a' as item", "'', 'u', 1, 'b'"),
        {"id_col": ["shop", "id"]},
        {"(a)": 1},
    ),
    "NA for missing": (INPUT / "na_id.csv", {"min_count": 2, "null_value": "NA"}, {"(cart)": 1}),
    "NA as an id": (INPUT / "na_id.csv", {"min_count": 2, "null_value": ""}, {"(home) -> (cart)": 2 / 3}),
    "NA as an id of a table": (rows("'NA' as id, 1 as time, 'a' as item"), {}, {"(a)": 1}),
    "NA as an item": (items("NA"), {}, {"(NA)": 1}),
    "a missing time": (INPUT / "null_time.tsv", {"min_count": 2, "null_value": r"\N"}, {"(home)": 1}),
    "several null values": (items("a", "?", "-", "b"), {"null_value": ["?", "-"]}, A_THEN_B),
    "a number for missing": (
        rows("1 as id, 1 as time, 5 as item", "-1, 1, 6"),
        {"null_value": -1},
        {"(5)": 1},
    ),
    "ties": (
        INPUT / "order_and_position.csv",
        {"time_col": ["order_no", "position"]},
        {"(tea) -> (milk) -> (cake)": 1},
    ),
    "ties within no time": (
        INPUT / "order_and_position.csv",
        {"time_col": ["order_no", "position"], "max_gap": 0},
        {"(tea) -> (milk)": 1, "(cake)": 1},
    ),
    "ties by number, not by text": (
        "id,day,n,item\n1,2024-01-31,10,b\n1,2024-01-31,9,a\n1,2024-01-31,,c\n",
        {"time_col": ["day", "n"]},
        A_THEN_B,
    ),
    "JSON lists": (INPUT / "list_cell.csv", {}, {"(milk, tea) -> (cake)": 1}),
    "lists of pandas": (items("['a', \"it's\"]", "[]", "['b, c']"), {}, {'(a, it\'s) -> ("b, c")': 1}),
    "numbers in lists": (items("[1.50, 2]", "[1.5]"), {}, {"(1.50, 2) -> (1.5)": 1}),
    "a JSON column": (
        rows("""1 as id, 1 as time, '["a", "b"]'::json as item""", "1, 2, 'null'"),
        {},
        {"(a, b)": 1},
    ),
    "brackets that are no list": (items("[INFO]", "[404]"), {}, {"([INFO]) -> ([404])": 1}),
    "ranges": (items("[0,10]", "(10,20]"), {}, {'("[0,10]") -> ("(10,20]")': 1}),
    "dates as numbers": (
        INPUT / "yyyymmdd.csv",
        {"max_gap": "7 days", "time_format": "%Y%m%d"},
        {"(tea) -> (cake)": 1},
    ),
    "numbers like dates": (
        INPUT / "yyyymmdd.csv",
        {"max_gap": 7, "time_format": "number"},
        {"(tea) -> (cake)": 0.5},
    ),
    "their order is the same": (INPUT / "yyyymmdd.csv", {}, {"(tea) -> (cake)": 1}),
    "one that is no date": (two(20240230, 20240231), {"max_gap": 1}, A_THEN_B),
    "dates as floats": (
        rows("1 as id, 20240131::double as time, 'a' as item", "1, 20240201, 'b'"),
        {"max_gap": "1d", "time_format": "%Y%m%d"},
        A_THEN_B,
    ),
    "day first": (two("31/01/2024", "01/02/2024"), {"max_gap": "1d"}, A_THEN_B),
    "month first": (two("1/31/2024 11:59 PM", "2/1/2024 12:00 AM"), {"max_gap": "1m"}, A_THEN_B),
    "a format": (two("02/01/2024", "01/02/2024"), {"time_format": "%d/%m/%Y", "min_gap": "29d"}, A_THEN_B),
    "months": (two("2024-09", "2024-10"), {"max_gap": "30d"}, A_THEN_B),
    "names of months": (two("Sept. 1st, 2024", "3 Oct 2024"), {"max_gap": "31d"}, APART),
    "offsets": (two("2024-01-02 15:30 +05:30", "2024-01-02 10:01Z"), {"max_gap": "1m"}, A_THEN_B),
    "nanoseconds": (two("2024-01-02 10:00:00.000000001", "2024-01-02 10:00:00.000000002"), {}, A_THEN_B),
    "a new century": (two("31.12.99", "01.01.00"), {"time_format": "%d.%m.%y", "max_gap": "1d"}, A_THEN_B),
    "decimal commas": (two("9,5", "1.000,25"), {"max_gap": 990.75}, A_THEN_B),
    "exponents": (two("2E-2", "1.5e3"), {"max_gap": 1499.97}, APART),
    "dates in a table's text": (
        rows("1 as id, '31 Jan 2024' as time, 'a' as item", "1, '1 Feb 2024', 'b'"),
        {},
        A_THEN_B,
    ),
    "collations": (
        rows("'u' collate nocase as id, 1 as time, 'é' collate noaccent as item", "'U', 1, 'e'"),
        {},
        {"(e)": 0.5, "(é)": 0.5},
    ),
    "spaces around a name": (rows('1 as " id", 1 as "Time ", \'a\' as item'), {}, {"(a)": 1}),
    "no rows, under a duration": ("id,time,item\n", {"max_gap": "1d"}, {}),
    "no times, under a duration": ("id,time,item\n1,,a\n", {"max_gap": "1d"}, {}),
    "a point for thousands among semicolons": (SEMICOLONS, {"time_format": "decimal-comma"}, A_THEN_B),
    "a decimal point among semicolons": (SEMICOLONS, {"time_format": "decimal-point"}, {"(b) -> (a)": 1}),
    "a decimal point among commas": (SEMICOLONS.replace(";", ","), {}, {"(b) -> (a)": 1}),
    "a percentage": (
        INPUT / "na_id.csv",
        {"min_count": None, "min_support": "70 %", "null_value": ""},
        {"(cart)": 1},
    ),
}

# The same, with the cause in place of the patterns.
REFUSALS = {
    "NA as an id": (
        INPUT / "na_id.csv",
        {},
        r"The id 'NA'.* could stand for a missing value.*null.value 'NA'",
    ),
    "another such id": ("id,time,item\nNA,1,a\n\\N,1,a\n", {"null_value": "NA"}, r"The id '\\+N'"),
    "such a part of an id": ("shop,id,time,item\n1,None,1,a\n", {"id_col": ["shop", "id"]}, "The id 'None'"),
    "some lists of pandas": (items("['a', 'b']", "c"), {}, "is a list, but others in its column are not"),
    "some lists of numbers": (items("[1, 2]", "3"), {}, "is a list, but others in its column are not"),
    "some lists": (items('["a"]', "b"), {}, "is a list, but others in its column are not"),
    "dates as numbers": (
        INPUT / "yyyymmdd.csv",
        {"max_gap": 7},
        "dates or plain numbers.*'%Y%m%d'.*time.format number",
    ),
    "in a table too": (rows("1 as id, 20240131235959 as time, 1 as item"), {"min_gap": 1}, "'%Y%m%d%H%M%S'"),
    "months as numbers": (two(202312, 202401), {"max_span": 1}, "'%Y%m'"),
    "two orders": (two("01/02/2024", "03/04/2024"), {}, "day first or month first.*time.format.*'%d/%m/%Y'"),
    "with a clock": (two("01/02/2024 1:00 PM", ""), {}, "day first or month first.*'%m/%d/%Y %H:%M'"),
    "a year at either end": (two("15/03/24", ""), {}, "day first or year first"),
    "no order": (
        two("13/01/2024", "01/13/2024"),
        {},
        "not all in one order.*'01/13/2024'.* and '13/01/2024'",
    ),
    "across the pivot": (
        two("31 Dec 68", "1 Jan 69"),
        {},
        "'31 Dec 68'.* and '1 Jan 69'.* one century or in two",
    ),
    "by a format too": (two("31.12.68", "01.01.69"), {"time_format": "%d.%m.%y"}, "one century or in two"),
    "no such day": (two("2024-01-02", "2024-02-30"), {}, "'2024-02-30'.* is not a date"),
    "no such hour": (two("2024-01-02 10:00:00", "2024-01-02 25:00:00"), {}, "25:00:00'.* is not a date"),
    "13 PM": (two("2024-01-02 10:00:00", "2024-01-02 13:00:00 PM"), {}, "PM'.* is not a date"),
    "a zone's name": (two("2024-01-02 10:00:00", "2024-01-02 10:00:00 EST"), {}, "EST'.* is not a date"),
    "some offsets": (two("2024-01-02 10:00:00", "2024-01-02 10:00:00+05:00"), {}, "has an offset"),
    "another format": (two("31/01/24", ""), {"time_format": "%d/%m/%Y"}, "not in the time_format %d/%m/%Y"),
    "no format": (two("31/01/24", ""), {"time_format": "dd/mm/yy"}, "must be written like"),
    "infinity": (two("2024-01-02", "infinity"), {}, "not finite"),
    "NaN": (two("1", "NaN"), {}, "not finite"),
    "a late word": ("id,time,item\n" + "1,5,a\n" * 50_000 + "1,soon,a\n", {}, "'soon'.* is not a number"),
    "a number among words": (
        "id,time,item\n1,5,a\n" + "1,soon,a\n" * 2,
        {},
        "'soon'.* is not a date, a timestamp or",
    ),
    "a number among dates": (
        two("5", "2024-01-02") + "1,2024-01-02,a\n",
        {},
        "'5'.* is not a date, as the others",
    ),
    "two marks": (two("1,234", "5"), {}, "decimal mark or a thousands mark"),
    "a point among semicolons": (SEMICOLONS, {}, "decimal mark or a thousands mark"),
    "a row of totals": (INPUT / "total_row.csv", {}, "'Total', is a totals row"),
    "both marks": (two("1,5", "2.5"), {}, "different decimal marks"),
    "many digits": (two("1e30", "1e-30"), {}, "38 digits"),
    "a typed NaN": (rows("1 as id, 'nan'::double as time, 1 as item"), {}, "holds nan"),
    "a typed infinity": (rows("1 as id, '-infinity'::date as time, 1 as item"), {}, "holds -infinity"),
    "no time": (rows("1 as id, true as time, 1 as item"), {}, "time column is of type BOOLEAN"),
    "lists of lists": (rows("1 as id, 1 as time, [[1]] as item"), {}, "must hold items or lists"),
    "nothing to split": (rows("1 as id, 1 as time, ['a'] as item"), {"item_separator": ","}, "splits text"),
    "a missing column": (
        rows("1 as id, 1 as time, 1 as item where false"),
        {"time_col": ["time", "nope"]},
        r"no column 'nope' \(time_col\). The columns are: id, time, item",
    ),
}


@pytest.fixture
def maximal(con, call, tmp_path):
    def find(source, options):
        if isinstance(source, str) and source.startswith("select"):
            con.execute(f"create or replace table given as {source}")
            source = "given"
        elif isinstance(source, str):
            (tmp_path / "a.csv").write_text(source)
            source = tmp_path / "a.csv"
        with warnings.catch_warnings(action="ignore"):
            found = call(con, "mine", str(source), **{"min_count": 1, "keep": "maximal", **options})
        return {row["label"]: row["support"] for row in found}

    return find


@pytest.mark.parametrize("case", READ)
def test_reads(maximal, case):
    source, options, expected = READ[case]
    assert maximal(source, options) == expected


@pytest.mark.parametrize("case", REFUSALS)
def test_names_the_cause(maximal, case):
    source, options, cause = REFUSALS[case]
    with pytest.raises(REFUSED, match=cause):
        maximal(source, options)


class TestStoredMacros:
    """They have each shared piece written in, where a temporary macro calls a helper."""

    @pytest.fixture(scope="class")
    @staticmethod
    def con():
        with duckdb.connect() as con:
            (mine,) = (macro for macro in definitions(persistent=True) if macro.name == "seq_mine")
            yield con.execute(mine.statements(persistent=True))

    @pytest.fixture
    def call(self):
        return by_macro

    def test_read(self, maximal):
        for case in ("a blank id", "NA for missing", "ties within no time", "JSON lists", "day first"):
            test_reads(maximal, case)

    def test_name_the_cause(self, maximal):
        for case in ("NA as an id", "dates as numbers", "a row of totals", "a point among semicolons"):
            test_names_the_cause(maximal, case)


def test_a_session_that_ignores_case_merges_nothing(con, maximal):
    con.execute("set default_collation = 'nocase'")
    try:
        assert maximal(items("a", "A"), {}) == {"(a) -> (A)": 1}
    finally:
        con.execute("reset default_collation")


def test_blank_nodes_and_cohorts_are_missing(con, call):
    store(con, "given", [(1, 1, "a", ""), (2, 1, "b", None)], "id time item plan")
    assert call(con, "mine", "given", min_count=2, taxonomy=[("a", " "), ("b", " ")]) == []
    assert {row["cohort"] for row in call(con, "compare", "given", "plan", min_count=1)} == {None}


def test_gaps_between_dates_as_numbers_are_not_guessed(con, call):
    source = str(INPUT / "yyyymmdd.csv")
    store(con, "asked", [([["tea"], ["cake"]],)], "pattern")
    with pytest.raises(REFUSED, match="dates or plain numbers"):
        call(con, "profile", source, "asked")
    with pytest.raises(InputError, match="dates or plain numbers"):
        seqmine_sql.mine(source, min_count=1).profile()
    (found,) = call(con, "profile", source, "asked", time_format="%Y%m%d")
    assert found["p90_gaps"] in ([timedelta(days=1)], ["1 day"])


@pytest.mark.parametrize("seed", range(6))
def test_later_time_columns_against_the_oracle(con, call, seed):
    """To the oracle a tie is a thousandth of the time, and each duration has room for those."""
    given, options = random_case(900 + seed, constraints=0.9, shape="small", top_k=False, taxonomy=False)
    chance = random.Random(seed)
    tied = [(id_, time, chance.choice([9, 10]), item) for id_, time, item in given]
    options |= {"max_items": 4, "min_steps": 1}
    roomy = {name: value + 0.5 for name, value in options.items() if name in oracle.CONSTRAINTS[:4]}
    seen = [(id_, time + tie / 1000, item) for id_, time, tie, item in tied]
    expected = oracle.mine(seen, **options | roomy)

    table, columns = store(con, "tied", tied, "id time tie item"), {"time_col": ["time", "tie"]}
    found = call(con, "mine", table, **options, **columns)
    assert answer_of((row["pattern"], row["support_count"]) for row in found) == expected

    pattern = json.loads(
        json.dumps(max(oracle.mine(seen, min_count=1, max_items=2), key=lambda p: len(p[0]))[0])
    )
    limits = {name: value for name, value in options.items() if name in oracle.CONSTRAINTS}
    times = {
        id_: oracle.match_times(sequence, pattern, **limits | roomy)
        for id_, sequence in oracle.sequences(seen).items()
    }
    matched = call(con, "match", table, pattern, **limits, **columns)
    assert {row["id"]: row["times"] for row in matched} == {
        id_: [round(time) for time in ends] for id_, ends in times.items() if ends
    }

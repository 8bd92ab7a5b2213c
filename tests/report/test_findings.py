"""The page of findings, in a real browser."""

import math
import re
import shutil
import subprocess
import sys
from datetime import timedelta

import duckdb
import pytest
from playwright.sync_api import expect

import seqmine_sql
from seqmine_sql.cli import run
from seqmine_sql.report.findings import LISTED, duration
from tests import oracle
from tests.cases import FIXTURES

SHOP = str(FIXTURES / "shop.csv")


def chain(*items, n=60):
    return [(i, time, item) for i in range(n) for time, item in enumerate(items)]


def step_times(findings):
    return re.findall(r"median (.*?)</b> <span>90% within (.*?)<", findings.plot().html)


def test_each_finding_has_a_sentence_two_bars_and_its_step_times(opened):
    findings = seqmine_sql.significant(SHOP)
    page, rows = opened(findings), findings.to_dicts()
    expect(page.locator("#summary")).to_have_text(findings.summary())
    expect(page.locator("#method")).to_contain_text(
        re.compile("shuffled.*at most 5%.*Order is not cause", re.DOTALL)
    )
    expect(page.locator(".finding")).to_have_count(len(rows))
    expect(page.locator("#left-out, #others, script")).to_have_count(0)

    for shown, row in zip(page.locator(".finding").all(), rows, strict=True):
        expect(shown.locator(".step")).to_have_text([" with ".join(step) for step in row["pattern"]])
        observed, chance = row["support_count"], row["expected_count"]
        expect(shown).to_contain_text(
            f"{observed} of 400 sequences have this order, where chance gives {chance:.0f}."
        )
        widths = [bar.bounding_box()["width"] for bar in shown.locator(".track i").all()]
        assert widths[0] / widths[1] == pytest.approx(observed / chance, rel=0.02)

    events = duckdb.sql(f"select id, epoch_us(time), item from '{SHOP}'").fetchall()
    pattern = [tuple(step) for step in rows[0]["pattern"]]
    matches = [m for own in oracle.sequences(events).values() if (m := oracle.match_times(own, pattern))]
    for step, shown in enumerate(page.locator(".finding").first.locator(".gap").all()):
        gaps = sorted(float(times[step + 1] - times[step]) for times in matches)
        median, p90 = (duration(gaps[math.ceil(share * len(gaps)) - 1]) for share in (0.5, 0.9))
        expect(shown).to_have_text(f"then median {median} 90% within {p90}")


def test_steps_are_timed_within_their_cohort(opened):
    rows = [(i, time, item, "fast") for i in range(60) for time, item in [(0, "a"), (2, "b")]]
    rows += [(i, time, item, None) for i in range(100, 260) for time, item in [(0, "b"), (7, "a")]]
    rows += [(i, 0, "ab"[i % 2], "rest") for i in range(300, 500)]
    rows += [(i, 90, "b", "rest") for i in range(300, 440, 2)]
    source = dict(zip(["id", "time", "item", "plan"], map(list, zip(*rows, strict=True)), strict=True))
    page = opened(seqmine_sql.significant(source, cohort_col="plan", min_steps=2))
    expect(page.locator("h1")).to_have_text("What sets each plan cohort apart?")
    expect(page.locator("h2")).to_contain_text(["plan is missing 160 sequences", "plan: fast 60 sequences"])
    # Among all sequences, a -> b mostly takes 90.
    expect(page.locator(".gap")).to_have_text(["then median 7 90% within 7", "then median 2 90% within 2"])
    expect(page.locator(".sentence").last).to_contain_text("60 of the cohort's 60 sequences have this")
    expect(page.locator("#others")).to_have_text("Nothing is listed for the other cohort.")


def before_an_outcome():
    """a -> b takes 3 just before the outcome. It takes 20 long before it, and 40 in some without one."""
    case = [(0, "a"), (20, "b"), (100, "a"), (103, "b"), (105, "out")]
    rows = [(i, time, item) for i in range(80) for time, item in case]
    rows += [(i, time, "c") for i in range(100, 300) for time in (0, 20, 100, 103, 105)]
    return rows + [(i, time, item) for i in range(300, 400) for time, item in [(0, "a"), (40, "b")]]


def test_steps_are_timed_within_the_lookback_before_the_outcome(opened):
    findings = seqmine_sql.significant(before_an_outcome(), outcome="out", lookback=10, min_steps=2)
    page = opened(findings)
    expect(page.locator("h1")).to_have_text("What comes before out?")
    expect(page.locator("#method")).to_contain_text("back to 10 earlier")
    expect(page.locator(".gap")).to_have_text(["then median 3 90% within 3"])
    expect(page.locator(".sentence")).to_contain_text("80 of the 80 sequences with out had this before it")


def test_an_interrupted_page_does_not_change_the_next():
    armed = []

    def interrupt(statement):
        if armed and "_alphabet" in statement:
            raise armed.pop()

    options = {"outcome": "out", "lookback": 10, "min_steps": 2, "on_sql": interrupt}
    findings = seqmine_sql.significant(before_an_outcome(), **options)
    armed.append(KeyboardInterrupt())
    with pytest.raises(KeyboardInterrupt):
        findings.plot()
    assert step_times(findings) == [("3", "3")]


@pytest.mark.parametrize(
    ("time", "options", "expected"),
    [
        ("0.1 + 0.25::double * step", {}, "0.25"),
        ("(10::hugeint ** 22)::hugeint * step", {}, "10,000,000,000,000,000,000,000"),
        ("date '2025-01-01' + 3 * step::int", {}, "3 days"),
        ("timestamptz '2025-01-01 00:00+02' + step * interval 90 second", {}, "1.5 minutes"),
        ("date '2025-01-01'", {"time_col": ["time", "step"]}, "0 seconds"),
        ("5 * step", {"time_col": ["time", "step"]}, "5"),
        ("20250131 + 70 * step", {"time_format": "%Y%m%d"}, "1 day"),
    ],
)
def test_every_kind_of_time(time, options, expected):
    query = f"select id, {time} as time, step, step as item from range(60) a(id), range(2) b(step)"
    assert step_times(seqmine_sql.significant(query=query, **options)) == [(expected, expected)]


def test_times_that_could_be_dates_are_not_subtracted():
    rows = [(i, 20250131 + 70 * time, item) for i, time, item in chain("a", "b")]
    with pytest.warns(UserWarning, match="could be dates or plain numbers"):
        page = seqmine_sql.significant(rows).plot().html
    assert "Step times are left out" in page
    assert "median" not in page


def test_a_result_has_the_same_page():
    question = {"outcome": "churn", "lookback": timedelta(days=14)}
    with seqmine_sql.mine(SHOP, min_count=20) as result:
        findings = result.significant(**question)
    assert findings.plot().html == seqmine_sql.significant(SHOP, min_count=20, **question).plot().html


def test_users_text_stays_text_and_fits_a_phone(opened):
    items = [
        "<script>alert(1)</script>",
        "<img src=x onerror=alert(1)>&amp;{{ 1 }}",
        "W" * 300,
        "a\u202eb\x01",
    ]
    page = opened(seqmine_sql.significant(chain(*items)))
    expect(page.locator(".finding").first.locator(".step")).to_have_text([*items[:3], r"a\u202eb\x01"])
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") == 360

    outcome = f"</title>{items[0]}"
    page = opened(seqmine_sql.significant(chain("a", outcome), outcome=outcome))
    expect(page).to_have_title(f"What comes before {outcome}?")
    expect(page.locator("h1")).to_have_text(f"What comes before {outcome}?")


def test_it_says_when_nothing_passes(opened):
    page = opened(
        seqmine_sql.significant(
            chain("a", "b", n=30) + [(-i - 1, -t, x) for i, t, x in chain("a", "b", n=30)]
        )
    )
    expect(page.locator("#summary")).to_contain_text("Nothing beyond chance")
    expect(page.locator(".finding")).to_have_count(0)


def test_it_says_how_many_it_leaves_out(opened):
    findings = seqmine_sql.significant(chain(*"abcdefghi", n=200), keep="all")
    page = opened(findings)
    expect(page.locator(".finding")).to_have_count(LISTED)
    expect(page.locator("#left-out")).to_contain_text(f"leaves out {len(findings) - LISTED}.")
    assert page.locator(".gap").count() == page.locator(".gap b").count()


def test_a_notebook_shows_it_in_a_frame(opened):
    page = opened(seqmine_sql.significant(chain("a", "b")), framed=True)
    expect(page.frame_locator("iframe").locator(".step")).to_have_text(["a", "b"])


def test_the_page_holds_no_query_no_database_and_no_ids(tmp_path):
    duckdb.connect(tmp_path / "hunter2.duckdb").close()
    query = f"select * replace ('hunter2' || id as id) from '{SHOP}'"
    page = seqmine_sql.significant(query=query, db=tmp_path / "hunter2.duckdb", cohort_col="plan").plot().html
    assert "subscribe" in page
    assert "hunter2" not in page


def test_the_command_writes_it_but_never_over_other_work(tmp_path, capfd):
    page, source = tmp_path / "out.html", shutil.copy(SHOP, tmp_path / "shop.html")
    command = ["significant", str(source), "--input-format", "csv", "--min-count", "50", "--report"]
    assert run([*command, str(page)]) == 0
    assert "(grinder)" in capfd.readouterr().out
    assert "grinder" in page.read_text(encoding="utf-8")
    assert run([*command, str(source)]) == 2
    assert run([*command, str(page), "--output", str(page), "--format", "csv"]) == 2
    assert run([*command, str(tmp_path / "findings.csv")]) == 2
    assert source.read_bytes() == (FIXTURES / "shop.csv").read_bytes()
    assert sorted(tmp_path.iterdir()) == [page, source]


def test_it_needs_no_plotly(tmp_path):
    script = "import sys; sys.modules['plotly'] = None; from seqmine_sql.cli import main; main()"
    command = [sys.executable, "-c", script, "significant", SHOP, "--report", tmp_path / "out.html"]
    subprocess.run(command, capture_output=True, check=True)
    assert "grinder" in (tmp_path / "out.html").read_text(encoding="utf-8")

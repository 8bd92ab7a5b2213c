"""The page of a result, in a real browser."""

import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

import seqmine_sql
from seqmine_sql.cli import run
from tests.cases import FIXTURES

CLICKS = str(FIXTURES / "clicks.csv")


def box(page, text):
    return page.locator("#tree .slice", has_text=text)


def first_row(page):
    return page.locator("#patterns tbody tr").first.locator("td")


def test_the_page_shows_the_run_and_its_table_sorts_and_searches(opened):
    result = seqmine_sql.mine(CLICKS, min_count=2, max_gap="30 days")
    page = opened(result)
    expect(page.locator("h1")).to_have_text(result.summary())
    expect(page.locator("#settings")).to_contain_text("max_gap30 days")
    expect(page.locator("#passes tbody tr")).to_have_count(len(result.passes))
    expect(page.locator("strong")).to_have_count(0)
    expect(first_row(page)).to_have_text(["(search)", "6", "100.0%", "1", "1"])

    page.get_by_role("button", name="Next").click()
    expect(first_row(page).first).to_have_text(result.to_dicts()[25]["label"])
    page.get_by_role("button", name="Steps").click()
    expect(first_row(page).nth(3)).to_have_text(str(max(row["n_steps"] for row in result)))
    page.get_by_role("button", name="Steps").click()
    page.get_by_role("searchbox").fill("HELP")
    expect(first_row(page).first).to_have_text("(help)")
    expect(page.locator("#patterns tbody tr")).to_have_count(sum("help" in row["label"] for row in result))


def test_the_tree_is_sized_by_true_supports_and_zooms(opened):
    page = opened(seqmine_sql.mine(CLICKS, min_count=3, ends_with="checkout"))
    # Neither prefix is in the result, and within the filter both would count 3.
    search, product = box(page, "100.0% (search)"), box(page, "66.7% (product)")
    expect(search).to_have_count(1)
    first = min(product.all(), key=lambda found: found.bounding_box()["x"]).bounding_box()
    before = search.bounding_box()
    assert before["height"] / first["height"] == pytest.approx(6 / 4, rel=0.03)

    search.click()
    expect(product).to_have_count(1)
    assert search.last.bounding_box()["height"] > 2 * before["height"]
    search.last.click()
    expect(product).to_have_count(2)


def test_items_stay_text(opened):
    items = ["<script>alert(1)</script>", "<img src=x onerror=alert(1)>", "<b>&amp;%{label}", "<!--<script>"]
    page = opened(seqmine_sql.mine([(i, 1, item) for i, item in enumerate(items)], min_count=1))
    for item in items:
        expect(box(page, item)).to_have_count(1)
        expect(page.get_by_role("cell", name=item)).to_have_count(1)
    page = opened(seqmine_sql.mine(CLICKS, min_count=1, contains=items[0]))
    expect(page.locator("#settings")).to_contain_text(items[0])
    expect(page.locator("body")).to_contain_text("No pattern is that frequent")


def test_a_large_result_says_what_it_leaves_out(opened):
    page = opened(seqmine_sql.mine([(1, time, f"i{time}") for time in range(17)], min_count=1))
    expect(page.locator("#tree-note")).to_contain_text("5,000 most frequent patterns, and leaves out 126,071")
    expect(page.locator("#table-note")).to_contain_text("50,000 most frequent patterns, and leave out 81,071")
    box(page, "9 more").last.click()
    expect(box(page, "(i16)").first).to_be_visible()
    page.get_by_role("searchbox").fill("(i3) (i15)")
    expect(first_row(page).first).to_have_text("(i3) -> (i15)")


def test_a_notebook_shows_it_in_a_frame(opened):
    page = opened(seqmine_sql.mine(CLICKS, min_count=6), framed=True)
    expect(box(page.frame_locator("iframe"), "(search)")).to_have_count(1)


def test_the_page_holds_no_query_and_no_ids():
    query = f"select * from '{CLICKS}' where 'hunter2' <> ''"
    page = seqmine_sql.mine(query=query, min_count=3).plot().html
    assert "(checkout)" in page
    assert "hunter2" not in page
    assert '"bob"' not in page


def test_the_command_writes_it_but_never_over_other_work(tmp_path, capfd):
    page, source = tmp_path / "out.html", shutil.copy(CLICKS, tmp_path / "clicks.html")
    mine = ["mine", str(source), "--input-format", "csv", "--min-count", "6", "--report"]
    assert run([*mine, str(page)]) == 0
    assert "(search)" in capfd.readouterr().out
    assert "1 pattern in at least 6 of 6 sequences" in page.read_text(encoding="utf-8")
    assert run([*mine, str(source)]) == 2
    assert run([*mine, str(page), "--output", str(page), "--format", "csv"]) == 2
    assert run([*mine, str(tmp_path / "patterns.csv")]) == 2
    assert run([*mine, str(tmp_path / "missing" / "out.html")]) == 2
    assert source.read_bytes() == (FIXTURES / "clicks.csv").read_bytes()
    assert sorted(tmp_path.iterdir()) == [source, page]


def test_only_the_report_needs_plotly(tmp_path):
    script = "import sys; sys.modules['plotly'] = None; from seqmine_sql.cli import main; main()"
    mine = [sys.executable, "-c", script, "mine", CLICKS, "--min-count", "6"]
    assert subprocess.run(mine, capture_output=True).returncode == 0
    refused = subprocess.run([*mine, "--report", tmp_path / "out.html"], capture_output=True, text=True)
    assert (refused.returncode, refused.stdout) == (2, "")
    assert "pip install plotly" in refused.stderr

"""What Findings.summary() says, above all when there is nothing to show."""

import pytest

import seqmine_sql

CHOSEN = "That threshold was chosen; set min_count or min_support for another."
LOWER = "For rarer patterns, try a lower min_count. Setting max_items to 2 keeps that affordable."
GAP = "Long sequences hold most orders by chance. For steps that follow closely, try a max_gap."


def sequences(*kinds):
    """Of each (how many, items, plan)."""
    listed = [(items, plan) for n, items, plan in kinds for _ in range(n)]
    rows = [
        (i, time, item, plan) for i, (items, plan) in enumerate(listed) for time, item in enumerate(items)
    ]
    return dict(zip(["id", "time", "item", "plan"], map(list, zip(*rows, strict=True)), strict=True))


EITHER_WAY = sequences((50, "ab", 1), (50, "ba", 1))


@pytest.mark.parametrize(
    ("source", "options", "expected"),
    [
        (sequences((60, "ab", 1)), {}, ["1 finding among 3 patterns in at least 5 of 60 sequences.", CHOSEN]),
        (
            sequences((90, "abc", 1)),
            {"min_count": 9, "keep": "all", "top_k": 2},
            ["The top 2 significant patterns among 7 patterns in at least 9 of 90 sequences."],
        ),
        (
            EITHER_WAY,
            {"min_count": 30},
            ["Nothing beyond chance among 4 patterns in at least 30 of 100 sequences.", LOWER, GAP],
        ),
        (
            EITHER_WAY,
            {"max_gap": 1},
            ["Nothing beyond chance among 4 patterns in at least 5 of 100 sequences.", CHOSEN],
        ),
        (
            sequences((50, "a", 1), (50, "b", 1)),
            {"min_count": 60, "max_items": 2},
            [
                "Nothing was tested: no pattern is in at least 60 of 100 sequences.",
                "For rarer patterns, try a lower min_count.",
            ],
        ),
        (
            sequences((3, "ab", 1)),
            {},
            ["Nothing was tested: the source has 3 sequences, too few to tell a pattern from chance."],
        ),
        (
            EITHER_WAY,
            {"min_count": 101},
            ["Nothing was tested: the source has 100 sequences, fewer than the threshold of 101."],
        ),
        (
            sequences((6, "ab", 1)),
            {"min_count": 2},
            [
                "Nothing beyond chance among 3 patterns in at least 2 of 6 sequences.",
                "That is little data: a finding needs about 20 to 40 sequences.",
            ],
        ),
        (
            sequences((60, "a", 1), (60, "b", 2), (3, "c", 3)),
            {"cohort_col": "plan", "min_count": 5},
            [
                "2 findings among 2 patterns in at least 5 sequences of one of 3 cohorts.",
                "1 cohort had fewer sequences than that, and served only for comparison.",
            ],
        ),
        (
            sequences((50, "ax", 1), (40, "ab", 1)),
            {"outcome": "x", "min_count": 5, "max_gap": 1},
            [
                "Nothing beyond chance among 1 pattern in at least 5 of 50 sequences with the outcome.",
                "10 sequences with the outcome had no comparable history, and gave no evidence.",
                "If only what came shortly before the outcome matters, try a lookback.",
            ],
        ),
    ],
)
def test_summary(source, options, expected):
    assert seqmine_sql.significant(source, **options).summary().splitlines() == expected


def test_printed_findings_end_with_it():
    findings = seqmine_sql.significant(EITHER_WAY, max_gap=1)
    assert str(findings).splitlines()[-2:] == findings.summary().splitlines()

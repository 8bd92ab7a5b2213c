"""Runs one test body on several engines. Each server stays with one worker of pytest-xdist."""

import pytest

GROUPS = {
    "duckdb": (),
    "postgres": pytest.mark.xdist_group("postgres"),
    "spark": pytest.mark.xdist_group("spark"),
}


def on(*names):
    return pytest.mark.parametrize("home", [pytest.param(n, marks=GROUPS[n]) for n in names], indirect=True)


everywhere = on(*GROUPS)
in_warehouses = on("postgres", "spark")


def cases(argument, **by_engine):
    """For each engine its own values of `argument`, since a run on Spark takes seconds however small."""
    listed = [
        pytest.param(name, value, marks=GROUPS[name], id=f"{name}-{value}")
        for name, values in by_engine.items()
        for value in values
    ]
    return pytest.mark.parametrize(("home", argument), listed, indirect=["home"])

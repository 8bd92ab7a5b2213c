from functools import partial

import pytest

from tests.analysis import ways


@pytest.fixture(scope="session")
def con():
    with ways.connect() as connection:
        yield connection


@pytest.fixture(params=[ways.by_python, ways.by_macro], ids=["python", "macro"])
def call(request, con):
    return partial(request.param, con)

from functools import partial

import pytest

from tests import ways


@pytest.fixture(params=[ways.by_python, ways.by_macro], ids=["python", "macro"])
def call(request, con):
    return partial(request.param, con)

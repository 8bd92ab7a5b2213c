from tests.analysis.conftest import call

__all__ = ["call"]

"""fixtures/shop.csv, which the manual's findings come from."""

from pathlib import Path

from tests.shop import shop

SHOP = Path(__file__).parent.parent / "fixtures" / "shop.csv"


def test_the_file_is_what_its_generator_makes():
    assert SHOP.read_text(encoding="utf-8").splitlines() == shop().splitlines()

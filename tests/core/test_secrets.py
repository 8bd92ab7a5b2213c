"""An address in the wrong place, or of a kind that is not understood, is never repeated."""

import pytest

import seqmine_sql
from seqmine_sql.cli import run
from seqmine_sql.core.secrets import may_hold_password
from tests.io_support import FIVE_CUSTOMERS, saved

ADDRESSES = [
    "md:db?motherduck_token=hunter2",
    "Host=db;Password=hunter2",
    "host=db password='hunter2 \\ x'",
    "user:hunter2@db",
    "scott/hunter2@db",
    "mysql://user:hunter2@db/shop.csv",
    "jdbc:sqlserver://db;pwd=hunter2",
    "s3://bucket/a.parquet?signature=hunter2",
]


@pytest.fixture(autouse=True)
def _elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def chain(error):
    return [repr(error), *chain(error.__cause__), *chain(error.__context__)] if error else []


@pytest.mark.parametrize("address", ADDRESSES)
def test_no_command_repeats_it(address, capsys, tmp_path):
    mine = ["mine", str(FIVE_CUSTOMERS), "--min-count", "2"]
    flags = ["--db", "--taxonomy", "--output", "--into", "--threads", "--format"]
    for arguments in (
        *([*mine, flag, address] for flag in flags),
        *([*mine, f"{flag}={address}"] for flag in ("--db", "--bd", "--threads")),
        [*mine, "--db", address, "--into", "a", "--show-sql"],
        [*mine, address],
        ["mine", address, "--min-count", "2"],
        ["profile", str(FIVE_CUSTOMERS), "--patterns", address],
        ["install", address],
        ["shell", "-readonly", address],
        ["shell", f"--db={address}"],
        [address],
    ):
        assert run(arguments) == 2
        assert "hunter2" not in "".join(capsys.readouterr()), arguments
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("address", ADDRESSES)
@pytest.mark.parametrize("option", ["db", "con", "source", "taxonomy"])
def test_no_exception_holds_it(address, option):
    trace = []
    with pytest.raises(seqmine_sql.InputError) as caught:
        seqmine_sql.mine(**{"source": FIVE_CUSTOMERS, option: address}, min_count=2, on_sql=trace.append)
    assert "hunter2" not in str(chain(caught.value) + trace)


def test_db_is_repeated_only_if_it_is_named_like_a_file():
    with pytest.raises(seqmine_sql.InputError, match=r"^(?!.*hunter2)db is not"):
        seqmine_sql.mine(FIVE_CUSTOMERS, db="scott/hunter2", min_count=2)


def test_ordinary_names_are_still_shown(tmp_path):
    (tmp_path / "year=2024").mkdir()
    saved(tmp_path / "year=2024/12:00.csv", "")
    names = ["sales.orders", "year=2024/missing.csv", "year=*/*.csv", "year=2024/12:00.csv"]
    names += ["hdfs://node:8020/events/day=1", "dbfs:/events/*.parquet", "abfss://box@shop.example/events"]
    assert [name for name in names if may_hold_password(name)] == []

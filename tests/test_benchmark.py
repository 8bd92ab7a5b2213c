"""The benchmark's checks can fail, and its ratios claim no more than was measured."""

import hashlib
import sys

import pytest

from tests.bench.contenders import Contender
from tests.bench.measure import Measure, measure
from tests.bench.race import Race
from tests.bench.report import ratio
from tests.bench.workloads import Workload

RIGHT = "1 -1 #SUP: 3\n2 10 -1 1 -1 #SUP: 2\n"


def judged(tmp_path, texts, sha256=None, **options):
    output = tmp_path / "out.spmf"
    race = Race(Workload("w", None, options, sha256), output, timeout=30, cutoff=0, repeat=1)
    script = "import sys; open(sys.argv[1], 'w').write(sys.argv[2])"
    commands = [[sys.executable, "-c", script, output, text] for text in texts]
    return [race.run_ours(Contender("seqmine", "process", command)).status for command in commands]


@pytest.mark.parametrize("sha256", [None, hashlib.sha256(RIGHT.encode()).hexdigest()])
def test_only_the_order_of_an_answer_may_differ(tmp_path, sha256):
    reordered = "10 2 -1 1 -1  #SUP: 2\n1 -1  #SUP: 3\n"
    wrong = [RIGHT.replace("3", "4"), RIGHT + RIGHT, "1 -1 #SUP: 3\n", ""]
    assert judged(tmp_path, [RIGHT, reordered, *wrong], sha256) == ["ok", "ok"] + ["wrong"] * 4


def test_top_k_may_break_its_last_tie_differently(tmp_path):
    texts = [RIGHT, "1 -1 #SUP: 3\n5 -1 #SUP: 2\n", "5 -1 #SUP: 3\n1 -1 #SUP: 2\n"]
    assert judged(tmp_path, texts, top_k=2) == ["ok", "ok", "wrong"]


def test_a_run_can_be_stopped_or_fail():
    assert measure([sys.executable, "-c", "import time; time.sleep(60)"], limit=0.1).status == "stopped"
    failed = measure([sys.executable, "-c", "raise SystemExit('no luck')"], limit=30)
    assert (failed.status, failed.note) == ("failed", "exit code 1: no luck")


def test_a_stopped_peer_gives_only_a_lower_bound():
    ours = Measure("ok", 2)
    assert str(ratio([Measure("stopped", 6), Measure("ok", 6), Measure("wrong", 1)], ours)) == "3.00x"
    assert str(ratio([Measure("stopped", 6)], ours)) == ">3.00x"
    assert ratio([Measure("ok", 6)], Measure("wrong", 2)) is None

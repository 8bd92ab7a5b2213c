"""Who runs a workload, and by what command. Peers are used where they are installed."""

import json
import shutil
import subprocess
import sys
import sysconfig
from dataclasses import dataclass, replace
from importlib.util import find_spec
from pathlib import Path

from tests.bench.measure import HERE

PEERS = ("spmf", "cspade", "effspm")
SEQMINE = Path(sysconfig.get_path("scripts"), "seqmine")


@dataclass
class Contender:
    name: str
    kind: str  # process: SPMF file to SPMF file. call: the mining call on loaded data
    command: list
    has_counts: bool = True  # effspm returns neither counts nor one-item patterns
    unfiltered: bool = False  # it finds all patterns, and is spared picking the closed or maximal ones


def find_peers(spmf_jar, rscript):
    """{peer: where it is}, for the installed ones."""
    if not spmf_jar and (wrapper := find_spec("spmf")):
        spmf_jar = next(Path(wrapper.origin).parent.rglob("spmf.jar"), None)
    rscript = shutil.which(rscript)
    probe = [rscript, "-e", "quit(status = !nzchar(system.file(package = 'arulesSequences')))"]
    found = {
        "spmf": shutil.which("java") and spmf_jar,
        "cspade": rscript and not subprocess.run(probe, capture_output=True).returncode and rscript,
        "effspm": find_spec("effspm") and "effspm",
    }
    return {peer: where for peer, where in found.items() if where}


def _call(who, data, output, options):
    return [sys.executable, "-m", "tests.bench.calls", who, data, output, json.dumps(options)]


def ours(workload, output):
    data, options = workload.data, workload.options
    flags = [part for name, value in options.items() for part in ("--" + name.replace("_", "-"), value)]
    yield Contender("seqmine", "process", [SEQMINE, "mine", data.spmf, *flags, "--output", output])
    if not workload.process_only:
        yield Contender("mine()", "call", _call("driver", data.parquet, output, options))
        yield Contender("seq_mine", "call", _call("macro", data.parquet, output, options))


def peers(workload, output, installed):
    """Those that can answer this workload, the likely winner of each kind first."""
    extra = {k: v for k, v in workload.options.items() if k not in ("min_count", "min_support")}
    if set(extra) == {"keep"}:
        for peer in _peers(workload, {}, output, installed):
            yield replace(peer, unfiltered=True)
    yield from _peers(workload, extra, output, installed)


def _peers(workload, extra, output, installed):
    data = workload.data
    if "spmf" in installed:
        for algorithm, *arguments in _spmf_algorithms(workload, extra):
            command = ["java", "-jar", installed["spmf"], "run", algorithm, data.spmf, output, *arguments]
            yield Contender(f"SPMF {algorithm}", "process", command)
    if workload.process_only:
        return
    if "cspade" in installed and set(extra) <= {"max_gap"}:
        arguments = [data.text, output, workload.fraction, *extra.values()]
        yield Contender("cSPADE", "call", [installed["cspade"], HERE / "cspade.R", *arguments])
    if "effspm" in installed and not extra:
        for algorithm in ("BTMiner", "PrefixProjection"):
            options = {"algorithm": algorithm, "fraction": float(workload.fraction)}
            command = _call("effspm", data.spmf, output, options)
            yield Contender(f"effspm {algorithm}", "call", command, has_counts=False)


def _spmf_algorithms(workload, extra):
    if set(workload.options) == {"top_k"}:
        return [("TKS", extra["top_k"])]
    if not extra:
        # The vertical miner wins on few sequences of baskets.
        both = [("PrefixSpan", workload.fraction), ("CM-SPADE", workload.fraction)]
        return both[::-1] if workload.data.has_item_sets and workload.data.n_sequences < 10_000 else both
    if set(extra) == {"max_gap"}:
        return [("CM-SPAM", workload.fraction, 1, 1000, "", extra["max_gap"])]
    if extra == {"keep": "closed"}:
        return [("CM-ClaSP", workload.fraction)]
    if extra == {"keep": "maximal"}:
        return [("VMSP", workload.fraction)]
    return []

"""The time and peak memory of a child process, or of one call inside it."""

import os
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).parent
ROOT = HERE.parent.parent
# Names a file. The child creates it when its call starts, and writes the seconds to it afterwards.
CALL_FILE = "BENCH_CALL_FILE"
SECONDS_AROUND_A_CALL = 120


@dataclass
class Measure:
    status: str  # ok, stopped (after `seconds`), failed or wrong
    seconds: float
    peak_mb: float | None = None
    note: str = ""


@contextmanager
def timed():
    """In a Python child of `measure(call=True)`: the part that counts."""
    file = Path(os.environ[CALL_FILE])
    file.touch()
    began = time.perf_counter()
    yield
    file.write_text(str(time.perf_counter() - began))


def measure(command, *, limit, call=False, repeat=1):
    """The fastest of `repeat` runs, each stopped after `limit` seconds. One that does not finish is the last.

    With `call`, the time and the limit are those of the child's `timed()` block. Peak memory is always that
    of the whole process, or of its largest child.
    """
    runs = [_run(command, limit, call)]
    while len(runs) < repeat and runs[-1].status == "ok":
        runs.append(_run(command, limit, call))
    return runs[-1] if runs[-1].status == "failed" else min(runs, key=lambda r: (r.status != "ok", r.seconds))


def _run(command, limit, call):
    with tempfile.TemporaryDirectory(prefix="seqmine-bench-") as scratch:
        report, call_file, log = (Path(scratch, name) for name in ("report", "call", "log"))
        with log.open("wb") as output:
            child = subprocess.Popen(
                [sys.executable, "-IS", HERE / "launch.py", report, *map(str, command)],
                cwd=ROOT,
                env={**os.environ, CALL_FILE: str(call_file)},
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
        try:
            late = _wait(child, limit, call_file if call else None)
        finally:
            if child.poll() is None:
                with suppress(ProcessLookupError):
                    os.killpg(child.pid, signal.SIGKILL)
                child.wait()
        if late:
            return late
        seconds, peak, code = map(float, report.read_text().split()) if report.exists() else (0, 0, 1)
        note = " ".join(log.read_text(errors="replace").split())[-300:]
        if code:
            return Measure("failed", seconds, note=f"exit code {code:.0f}: {note}")
        return Measure("ok", float(call_file.read_text()) if call else seconds, peak / 2**20)


def _wait(child, limit, call_file):
    """None once the child has ended, or the Measure of a child that ran out of time."""
    phase, since = None, 0.0
    while child.poll() is None:
        counting = call_file is None or (call_file.exists() and not call_file.stat().st_size)
        if counting != phase:
            phase, since = counting, time.perf_counter()
        elapsed = time.perf_counter() - since
        if counting and elapsed > limit:
            return Measure("stopped", limit)
        if not counting and elapsed > SECONDS_AROUND_A_CALL:
            return Measure("failed", 0, note="took too long to load its data or to write its answer")
        time.sleep(0.02)
    return None

"""One workload: run each contender, and check what it answered."""

import duckdb

from tests.bench.answers import read_answer
from tests.bench.measure import measure

OURS = {"process": "seqmine", "call": "mine()"}
LEAST_PATIENCE = 3  # seconds


class Race:
    def __init__(self, workload, output, *, timeout, cutoff, repeat):
        self.workload, self.output = workload, output
        self.timeout, self.cutoff, self.repeat = timeout, cutoff, repeat
        self.ours = {}
        self.peers = {"process": {}, "call": {}}
        self.reference = None  # the first right answer, or without a known digest just the first
        self.agreeing = 0

    def run_ours(self, contender):
        self.ours[contender.name] = self._run(contender, self.timeout, is_peer=False)
        return self.ours[contender.name]

    def run_peer(self, contender):
        """A peer is stopped once it cannot be the fastest of its kind, or is `cutoff` times behind us."""
        rivals = self.peers[contender.kind]
        limits = [self.timeout, *(rival.seconds for rival in rivals.values() if rival.status == "ok")]
        ours = self.ours.get(OURS[contender.kind])
        if self.cutoff and ours and ours.status == "ok":
            limits.append(max(self.cutoff * ours.seconds, LEAST_PATIENCE))
        rivals[contender.name] = self._run(contender, min(limits), is_peer=True)
        return rivals[contender.name]

    @property
    def checked_by(self):
        if self.workload.sha256:
            return "digest"
        return f"{self.agreeing} agree" if self.agreeing > 1 else "nothing"

    @property
    def passed(self):
        disputed = any(run.status == "wrong" for runs in self.peers.values() for run in runs.values())
        settled = self.workload.sha256 or not disputed
        return settled and all(run.status == "ok" for run in self.ours.values())

    def _run(self, contender, limit, is_peer):
        self.output.unlink(missing_ok=True)
        result = measure(contender.command, limit=limit, call=contender.kind == "call", repeat=self.repeat)
        if result.status != "ok":
            return result
        try:
            # SPMF exits with 0 on errors, and its CM-SPADE can print a pattern twice.
            answer = read_answer(self.output, top_k=self.workload.options.get("top_k"), distinct=is_peer)
        except duckdb.Error as error:
            result.status, result.note = "failed", f"no readable answer: {error}"
            return result
        if (contender.unfiltered or not contender.has_counts) and self.reference is None:
            result.status, result.note = "failed", "no full answer to check it against"
        elif contender.unfiltered:
            result.note = f"all {answer.patterns:,} patterns"
            if contender.has_counts and answer.patterns < self.reference.patterns:
                result.status = "wrong"
        elif self._agrees(answer, contender.has_counts):
            self.agreeing += 1
            self.reference = self.reference or answer
        else:
            result.status, result.note = "wrong", f"{answer.patterns:,} patterns"
        return result

    def _agrees(self, answer, has_counts):
        if not has_counts:
            return answer.without_counts == self.reference.without_counts
        return answer.sha256 == (self.workload.sha256 or (self.reference or answer).sha256)

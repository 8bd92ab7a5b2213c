"""`python -m tests.bench.chart FIGURES.json CHART.svg`: draws what `tests.bench --json` wrote."""

import json
import sys
from pathlib import Path

from matplotlib import rc_context
from matplotlib.figure import Figure

KINDS = {
    "process": ("Whole process, against SPMF", -0.2),
    "call": ("Mining call, against cSPADE and effspm", 0.2),
}
GOAL = 2


def draw(races):
    figure = Figure(figsize=(8, 1.2 + 0.38 * len(races)), layout="constrained")
    axes = figure.subplots()
    for kind, (label, offset) in KINDS.items():
        known = {at: race["ratios"][kind] for at, race in enumerate(races) if race["ratios"][kind]}
        widths = [found["value"] - 1 for found in known.values()]
        bars = axes.barh([at + offset for at in known], widths, height=0.38, left=1, label=label)
        texts = [f"{'>' if found['at_least'] else ''}{found['value']:.1f}" for found in known.values()]
        axes.bar_label(bars, texts, padding=3, fontsize=8)
    axes.axvline(1, color="black", linewidth=1)
    axes.axvline(GOAL, color="grey", linewidth=1, linestyle="--", label="Goal", zorder=0)
    axes.set_xscale("log")
    ticks = [0.5, 1, 2, 4, 8, 16]
    axes.set_xticks(ticks, [f"{tick}x" for tick in ticks])
    axes.minorticks_off()
    axes.set_yticks(range(len(races)), [race["workload"] for race in races])
    axes.set_ylim(len(races) - 0.4, -0.6)
    axes.set_xlabel("The fastest peer's time over ours")
    figure.legend(loc="outside upper center", ncols=3, frameon=False, fontsize=9)
    return figure


if __name__ == "__main__":
    figures, chart = sys.argv[1:]
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "seqmine"}):
        draw(json.loads(Path(figures).read_text())).savefig(chart, metadata={"Date": None})

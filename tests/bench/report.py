"""Ratios, and tables in Markdown."""

from dataclasses import dataclass
from statistics import geometric_mean


@dataclass
class Ratio:
    value: float
    at_least: bool = False

    def __str__(self):
        return f"{'>' if self.at_least else ''}{self.value:.2f}x"


def ratio(others, ours):
    """The fastest of the other Measures over ours. If that one was stopped, it is a lower bound."""
    usable = [other for other in others if other.status in ("ok", "stopped")]
    if not usable or ours is None or ours.status != "ok":
        return None
    best = min(usable, key=lambda other: (other.seconds, other.status != "ok"))
    return Ratio(best.seconds / ours.seconds, best.status == "stopped")


def summary(ratios, worst=min):
    """One line on {workload: Ratio or None}."""
    known = {name: found for name, found in ratios.items() if found}
    if not known:
        return "not measured"
    mean = Ratio(geometric_mean(r.value for r in known.values()), any(r.at_least for r in known.values()))
    name = worst(known, key=lambda name: known[name].value)
    return f"geometric mean {mean} over {len(known)} of {len(ratios)} workloads; worst {known[name]} ({name})"


def cell(measure):
    if measure is None:
        return ""
    if measure.status == "ok":
        return f"{measure.seconds:.2f} s, {measure.peak_mb:.0f} MB"
    return f"stopped at {measure.seconds:.1f} s" if measure.status == "stopped" else measure.status.upper()


def table(header, rows):
    """The first column is aligned left and the others right. None is an empty cell."""
    lines = [["" if value is None else str(value) for value in row] for row in [header, *rows]]
    widths = [max(3, *map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * widths[0], *("-" * (width - 1) + ":" for width in widths[1:])])
    return "\n".join(
        "| " + " | ".join([first.ljust(widths[0]), *map(str.rjust, rest, widths[1:], strict=False)]) + " |"
        for first, *rest in lines
    )

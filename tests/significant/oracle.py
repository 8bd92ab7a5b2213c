"""`significant` with keep="all", by brute force from docs/significant.md. It shares no product code."""

import math
from collections import defaultdict

from tests import oracle

PRIME = 2**31 - 1


def lot(sequence, nth, seed):
    x = sequence * 1103515245 + nth * 48271 + seed * 742938285
    for added in (1013904223, 1664525, 950706376):
        x = (x * x + added) % PRIME
    return x


def numbered(rows):
    return dict(enumerate((each for _, each in sorted(oracle.sequences(rows).items())), 1))


def shuffled(rows, seed):
    """(case, control) for each sequence."""
    for number, sequence in numbered(rows).items():
        dealt = sorted(range(len(sequence)), key=lambda at: (lot(number, at + 1, seed), at))
        yield sequence, [(time, sequence[at][1]) for (time, _), at in zip(sequence, dealt, strict=True)]


def matched(rows, seed, outcome, lookback, above):
    """(case, control) for each sequence with the outcome."""

    def within(sequence, at):
        """The transactions before this one that are within the lookback of it."""
        end = oracle.exact(sequence[at][0])
        return [
            t for t in sequence[:at] if lookback is None or end - oracle.exact(t[0]) <= oracle.exact(lookback)
        ]

    cases, offers = defaultdict(list), defaultdict(list)
    for number, sequence in numbered(rows).items():
        reached = [outcome in oracle.with_ancestors(items, above) for _, items in sequence]
        first = reached.index(True) if any(reached) else None
        if first == 0:
            yield [], []
        own = defaultdict(list)
        for n in range(1, (len(sequence) if first is None else first) + 1):
            stratum = len(within(sequence, n - 1)), n.bit_length()
            if n == first:
                cases[stratum].append((lot(number, n, seed), number, sequence[:n], within(sequence, n)))
            else:
                own[stratum].append((lot(number, -n, seed), n))
        for stratum, cuts in own.items():
            _, n = min(cuts)
            offers[stratum].append((lot(number, n, seed), number, sequence[:n]))
    for stratum, found in cases.items():
        others = [history for *_, history in sorted(offers[stratum])]
        for draw, (*_, whole, history) in enumerate(sorted(found)):
            other = others[draw] if draw < len(others) else whole
            yield history, other[len(other) - len(history) :]


def g_score(cells):
    return sum(seen * math.log(seen / expected) for seen, expected in cells if seen)


def unpaired_score(x, n, y, m):
    share = (x + y) / (n + m)
    cells = [(x, n * share), (n - x, n * (1 - share)), (y, m * share), (m - y, m * (1 - share))]
    return g_score(cells) - math.log(max(8 * (n + m) * share * (1 - share), 1)) / 2


def corrected(score, pattern, n_items, n_tests):
    k = oracle.n_items(pattern)
    return min(1, math.exp(-score) * n_items**k * 2 ** (k - 1) * k * (k + 1) * n_tests)


def significant(rows, *, cohorts=None, outcome=None, lookback=None, alpha=0.05, seed=1, **mining):
    """{(pattern, cohort): (support_count, expected_count, p_value)}. `cohorts` maps each id to its own."""
    above = oracle.ancestors(mining.get("taxonomy"))
    limits = {name: value for name, value in mining.items() if name in oracle.CONSTRAINTS}
    n_items = len(oracle.Database(rows, mining.get("taxonomy")).items)
    if cohorts:
        data = oracle.sequences(rows)
        groups = {
            name: [
                [each for id_, each in data.items() if (cohorts[id_] == name) == side]
                for side in (True, False)
            ]
            for name in {cohorts[id_] for id_ in data}
        }
    else:
        pairs = shuffled(rows, seed) if outcome is None else matched(rows, seed, outcome, lookback, above)
        groups = {None: list(zip(*pairs, strict=True))}

    found = {}
    for name, (cases, controls) in groups.items():
        events = [(n, time, item) for n, each in enumerate(cases) for time, items in each for item in items]
        finders = [[oracle.matcher(each, above, **limits) for each in side] for side in (cases, controls)]
        for pattern, x in oracle.mine(events + [(n, None, None) for n in range(len(cases))], **mining):
            ours, theirs = ([find(pattern) is not None for find in side] for side in finders)
            expected = sum(theirs) * len(cases) / len(controls)
            if cohorts:
                score = unpaired_score(x, len(cases), sum(theirs), len(controls))
            else:
                wins, losses = (
                    sum(a and not b for a, b in zip(*two, strict=True))
                    for two in ((ours, theirs), (theirs, ours))
                )
                score = g_score([(wins, (wins + losses) / 2), (losses, (wins + losses) / 2)])
            p = corrected(score, pattern, n_items, len(groups))
            if x > expected and p <= alpha and p < 1:
                found[pattern, name] = x, expected, p
    return found

"""Brute-force mining, written from the definitions. It shares no code with the product.

A sequence is a list of (time, items), in time order. A pattern is a tuple of steps, each a sorted tuple.
A taxonomy is a list of (child, parent).
"""

import math
from collections import defaultdict
from datetime import UTC, datetime
from decimal import Decimal
from fractions import Fraction
from functools import cache

CONSTRAINTS = ("min_gap", "max_gap", "window_size", "max_span", "adjacent")


def exact(value):
    """A time or duration that subtracts without error. A float is the decimal it prints as."""
    if isinstance(value, float | Decimal):
        return Fraction(str(value))
    if isinstance(value, datetime) and value.tzinfo:
        return value.astimezone(UTC)
    return value


def sequences(rows):
    """{id: sequence} from (id, time, item) rows. A row with only an id makes an empty sequence."""
    found = {}
    for id_, time, item in rows:
        if id_ is None or (isinstance(id_, tuple) and None in id_):
            continue
        transactions = found.setdefault(id_, {})
        if time is not None and item is not None:
            transactions.setdefault(exact(time), (time, set()))[1].add(item)
    return {id_: [by_time[time] for time in sorted(by_time)] for id_, by_time in found.items()}


def ancestors(taxonomy):
    """{item: all its ancestors}, empty for any other item."""
    above = defaultdict(set)
    for child, parent in taxonomy or ():
        above[child].add(parent)
    while missing := [(x, z) for x in above for y in above[x] for z in above.get(y, set()) - above[x]]:
        for x, z in missing:
            above[x].add(z)
    if any(item in found for item, found in above.items()):
        raise ValueError("the taxonomy has a cycle")
    return above


def with_ancestors(items, above):
    return set(items).union(*(above[item] for item in items))


def n_items(pattern):
    return sum(map(len, pattern))


def matcher(sequence, above, min_gap=None, max_gap=None, window_size=None, max_span=None, adjacent=False):
    """A function from a pattern to its steps' end times in this sequence, or None if it is not there."""
    if adjacent and window_size is not None:
        raise ValueError("adjacent is refused with window_size")
    min_gap, max_gap, window_size, max_span = map(exact, (min_gap, max_gap, window_size, max_span))
    times = [exact(time) for time, _ in sequence]
    baskets = [with_ancestors(items, above) for _, items in sequence]

    @cache
    def runs(step):
        """Every run of transactions start..end that fits the window and holds the step."""
        found = []
        for end in range(len(times)):
            held = set()
            for start in range(end, -1, -1):
                if start < end and (window_size is None or times[end] - times[start] > window_size):
                    break
                held |= baskets[start]
                if held.issuperset(step):
                    found.append((start, end))
        return found

    def may_follow(previous, run):
        (previous_start, previous_end), (start, end) = previous, run
        return (
            start > previous_end
            and (not adjacent or start == previous_end + 1)
            and (min_gap is None or times[start] - times[previous_end] > min_gap)
            and (max_gap is None or times[end] - times[previous_start] <= max_gap)
        )

    # Runs are tried by end, shortest first. A later start breaks no condition, so the first match found
    # has the lexicographically earliest end times.
    def search(steps, previous, first_start, dead_ends):
        if not steps:
            return []
        if (len(steps), previous, first_start) in dead_ends:
            return None
        for start, end in runs(steps[0]):
            if previous and not may_follow(previous, (start, end)):
                continue
            began = first_start
            if max_span is not None:
                began = first_start if previous else start
                if times[end] - times[began] > max_span:
                    continue
            rest = search(steps[1:], (start, end), began, dead_ends)
            if rest is not None:
                return [sequence[end][0], *rest]
        dead_ends.add((len(steps), previous, first_start))
        return None

    return lambda pattern: search(pattern, None, None, set())


def match_times(sequence, pattern, *, taxonomy=None, **constraints):
    """Each step's end time in the lexicographically earliest match, or None."""
    return matcher(sequence, ancestors(taxonomy), **constraints)(tuple(map(tuple, pattern)))


def open_runs(sequence, above, antecedent, **constraints):
    """Every run of transactions, as (start, end), where a step after the antecedent could lie."""
    first, last = object(), object()

    def marked(start, end):
        marks = [(start, first), (end, last)]
        return [
            (time, items | {mark for at, mark in marks if at == n})
            for n, (time, items) in enumerate(sequence)
        ]

    return [
        (start, end)
        for end in range(len(sequence))
        for start in range(end + 1)
        if start == end or constraints.get("window_size") is not None
        if matcher(marked(start, end), above, **constraints)((*antecedent, (first, last))) is not None
    ]


def contains(sequence, pattern, **options):
    return match_times(sequence, pattern, **options) is not None


def absorbs(q, p, *, taxonomy=None, max_gap=None, adjacent=False):
    """Whether every match of q is bound to be a match of the different pattern p."""
    above = ancestors(taxonomy)
    covered = [with_ancestors(step, above) for step in q]
    different = list(map(set, q)) != list(map(set, p))
    return different and _maps_into(p, covered, max_gap is not None or adjacent)


def _maps_into(steps, covered, consecutive, pinned=False):
    return not steps or any(
        held.issuperset(steps[0]) and _maps_into(steps[1:], covered[at + 1 :], consecutive, consecutive)
        for at, held in enumerate(covered[:1] if pinned else covered)
    )


class Database:
    """Supports under one taxonomy and one set of time constraints."""

    def __init__(self, rows, taxonomy=None, **constraints):
        data = sequences(rows).values()
        self.above = ancestors(taxonomy)
        items = {item for sequence in data for _, basket in sequence for item in basket}
        self.items = sorted(with_ancestors(items, self.above))
        self.n_sequences = len(data)
        self._holders = {(): [matcher(sequence, self.above, **constraints) for sequence in data]}

    def holders(self, pattern):
        """The sequences that contain a pattern. They all contain it without its last item, too."""
        if pattern not in self._holders:
            *steps, last = pattern
            prefix = (*steps, last[:-1]) if len(last) > 1 else tuple(steps)
            self._holders[pattern] = [match for match in self.holders(prefix) if match(pattern) is not None]
        return self._holders[pattern]

    def count(self, pattern):
        return len(self.holders(pattern))

    def frequent(self, min_count, max_steps=None, max_items=None):
        """Yield every frequent pattern within the size limits, growing each by one item at its end."""
        queue = [()]
        for prefix in queue:
            for item in self.items:
                grown = [(*prefix, (item,))]
                if prefix and all(x < item and not self._related(x, item) for x in prefix[-1]):
                    grown.append((*prefix[:-1], (*prefix[-1], item)))
                for pattern in grown:
                    if max_steps is not None and len(pattern) > max_steps:
                        continue
                    if max_items is not None and n_items(pattern) > max_items:
                        continue
                    if self.count(pattern) >= min_count:
                        queue.append(pattern)
                        yield pattern

    def _related(self, x, y):
        return x in self.above[y] or y in self.above[x]


def threshold(min_support, n_sequences):
    return next((c for c in range(1, n_sequences + 1) if c / n_sequences >= min_support), 1)


def _interesting(pattern, counts, taxonomy, min_interest):
    """A generalisation with an item and its ancestor in one step is no pattern, so it explains nothing."""
    for at, step in enumerate(pattern):
        for x, y in taxonomy:
            if x in step:
                general = (*pattern[:at], tuple(sorted({*step, y} - {x})), *pattern[at + 1 :])
                if general in counts:
                    expected = counts[general] * Fraction(counts[((x,),)], counts[((y,),)])
                    if counts[pattern] < exact(min_interest) * expected:
                        return False
    return True


def _unabsorbed(counts, keep, above, consecutive):
    covered = {q: [with_ancestors(step, above) for step in q] for q in counts}
    return {
        p: count
        for p, count in counts.items()
        if not any(
            (keep == "maximal" or counts[q] == count) and q != p and _maps_into(p, covered[q], consecutive)
            for q in counts
        )
    }


def mine(
    rows,
    *,
    min_support=None,
    min_count=None,
    top_k=None,
    keep="all",
    taxonomy=None,
    min_interest=None,
    min_steps=None,
    max_steps=None,
    max_items=None,
    starts_with=None,
    ends_with=None,
    contains=None,
    **constraints,
):
    """[(pattern, support_count)] in result order. `constraints` are those named in CONSTRAINTS."""
    if keep not in ("all", "closed", "maximal"):
        raise ValueError(f"keep cannot be {keep!r}")
    database = Database(rows, taxonomy, **constraints)
    consecutive = constraints.get("max_gap") is not None or bool(constraints.get("adjacent"))

    def passes_filters(pattern):
        return (
            len(pattern) >= (min_steps or 1)
            and (not starts_with or any(item in pattern[0] for item in starts_with))
            and (not ends_with or any(item in pattern[-1] for item in ends_with))
            and all(any(item in step for step in pattern) for item in contains or ())
        )

    def answer(floor):
        counts = {p: database.count(p) for p in database.frequent(floor, max_steps, max_items)}
        if min_interest is not None:
            counts = {p: n for p, n in counts.items() if _interesting(p, counts, taxonomy, min_interest)}
        counts = {p: n for p, n in counts.items() if passes_filters(p)}
        if keep != "all":
            counts = _unabsorbed(counts, keep, database.above, consecutive)
        return sorted(counts.items(), key=lambda row: (-row[1], n_items(row[0]), row[0]))[:top_k]

    if min_support is not None and min_count is not None:
        raise ValueError("give min_support or min_count, not both")
    if min_support is not None:
        return answer(threshold(min_support, database.n_sequences))
    if min_count is not None:
        return answer(min_count)
    if top_k is None or keep == "maximal":
        raise ValueError("give a threshold, or top_k without maximal")
    # Lowering the threshold only appends rows, so the first full answer is that of a threshold of 1.
    found = []
    for floor in range(database.n_sequences, 0, -1):
        found = answer(floor)
        if len(found) == top_k:
            break
    return found


def rules(rows, *, min_confidence=0, sort_by="support", top_k=None, taxonomy=None, **options):
    """The rows of `rules`, without their labels. A threshold is needed."""
    constraints = {name: options[name] for name in CONSTRAINTS if name in options}
    database, data = Database(rows, taxonomy, **constraints), list(sequences(rows).values())

    @cache
    def places(antecedent):
        return [open_runs(sequence, database.above, antecedent, **constraints) for sequence in data]

    def holds(sequence, start, end, step):
        items = {item for _, basket in sequence[start : end + 1] for item in basket}
        return with_ancestors(items, database.above).issuperset(step)

    @cache
    def share(step, spread):
        """Of all single transactions, or of all longer runs: those that hold the step, with none to spare."""
        hits = [
            holds(sequence, start, end, step)
            and not holds(sequence, start + 1, end, step)
            and not holds(sequence, start, end - 1, step)
            for sequence, runs in zip(data, places(()), strict=True)
            for start, end in runs
            if (start < end) == spread
        ]
        return Fraction(sum(hits), len(hits) or 1)

    found = []
    options["min_steps"] = max(2, options.get("min_steps", 1))
    for pattern, count in mine(rows, taxonomy=taxonomy, **options):
        antecedent, consequent = pattern[:-1], pattern[-1]
        by_chance = sum(
            1 - math.prod(1 - share(consequent, start < end) for start, end in runs)
            for runs in places(antecedent)
        )
        found.append(
            {
                "antecedent": list(map(list, antecedent)),
                "consequent": list(consequent),
                "support_count": count,
                "support": count / len(data),
                "confidence": count / database.count(antecedent),
                "lift": math.floor(count / by_chance * 10**6 + Fraction(1, 2)) / 10**6,
                "consequent_support": database.count((consequent,)) / len(data),
                "pattern": list(map(list, pattern)),
            }
        )
    passing = [rule for rule in found if rule["confidence"] >= min_confidence]
    return sorted(passing, key=lambda rule: -rule[sort_by])[:top_k]

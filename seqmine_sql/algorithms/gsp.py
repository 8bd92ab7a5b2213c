"""GSP (Srikant and Agrawal, 1996): pass k finds the large patterns of k items."""

from itertools import count

from seqmine_sql.algorithms.kernels import Links, Slots
from seqmine_sql.algorithms.levels import next_pass
from seqmine_sql.algorithms.search import Search


def gsp(search: Search) -> None:
    run = search.run
    run.alias("found", "large")
    run.script("gsp/no_subs.sql")
    run.alias("found_subs", "subs")
    n_candidates = run.rows["large"] ** 2 + run.rows["large"] * (run.rows["large"] - 1) // 2
    search.record(1, run.rows["item_counts"], run.rows["large"])

    kernel = Slots(search) if search.on("slots") else Links(search)
    for k in count(2):
        if not run.rows["large"] or k > (search.options.max_items or k):
            break
        if k == 2:
            run.script("sort.sql")
            kernel.count_pairs()
            run.script("gsp/pairs.sql")
        else:
            n_candidates = next_pass(search, k, kernel.count)
            if not n_candidates:
                break
            kernel.end_pass()
        search.record(k, n_candidates, run.rows["large"])
        run.append("found", "large")
        if search.on("absorb"):
            run.append("found_subs", "subs")

    run.script("gsp/names.sql")

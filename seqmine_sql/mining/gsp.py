"""GSP (Srikant and Agrawal, 1996): pass k finds the large patterns of k items."""

from seqmine_sql.core.options import UNLIMITED
from seqmine_sql.mining.kernels import Kernel, choose_kernel
from seqmine_sql.mining.levels import next_pass
from seqmine_sql.mining.search import Search


def gsp(search: Search) -> None:
    run, max_items = search.run, search.options.max_items or UNLIMITED
    run.script("gsp/no_subs.sql")
    _keep(search, 1, run.rows["item_counts"])

    if (n := run.rows["large"]) and max_items > 1:
        run.script("phases/sort.sql")
        kernel = choose_kernel(search)
        kernel.count_pairs()
        run.script("gsp/pairs.sql")
        _keep(search, 2, n * n + n * (n - 1) // 2)

        k, prune_inner = 3, True
        while run.rows["large"] and k <= max_items:
            kernel.prepare()
            if not (n_candidates := next_pass(search, k, kernel.count, prune_inner=prune_inner)):
                break
            kernel.end_pass()
            _keep(search, k, n_candidates)
            prune_inner = prune_inner and _worth_pruning(search, kernel)
            k += 1

    run.script("gsp/names.sql")


def _keep(search: Search, k: int, n_candidates: int) -> None:
    search.record(k, n_candidates, search.run.rows["large"])
    search.run.append("found", "large")
    if search.on["absorb"]:
        search.run.append("found_subs", "subs")


def _worth_pruning(search: Search, kernel: Kernel) -> bool:
    """Deleting every inner item takes k look-ups a candidate. On large passes, counting it can be cheaper."""
    last = search.passes[-1]
    failures = 1 - (last.large or 0) / last.candidates
    return last.candidates < 1000 or failures * kernel.rows_per_pattern > 8 * last.k

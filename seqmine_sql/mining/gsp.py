"""GSP (Srikant and Agrawal, 1996): pass k finds the large patterns of k items."""

from seqmine_sql.core.options import UNLIMITED
from seqmine_sql.mining.kernels import Kernel, Links, Windows, sort_phase
from seqmine_sql.mining.passes import LEVEL, next_pass
from seqmine_sql.mining.search import Search

FOUND = ("found", "found_subsequences")  # of all passes so far


def gsp(search: Search) -> None:
    run, max_items = search.run, search.options.max_items or UNLIMITED
    with run.scope(*FOUND):
        _keep(search, 1, run.rows["item_counts"])
        if run.rows["large"] and max_items > 1 and (kernel := _second_pass(search, max_items)):
            kernel.prepare()
            k, prune_inner = 3, True
            while run.rows["large"] and k <= max_items:
                if not (n_candidates := next_pass(kernel, k, prune_inner=prune_inner)):
                    break
                _keep(search, k, n_candidates)
                prune_inner = prune_inner and _worth_pruning(search, kernel)
                k += 1
    run.script("gsp/names.sql")


def _second_pass(search: Search, max_items: int) -> Kernel | None:
    """The last that reads the data. Returns the kernel that has indexed it, if there is to be a third."""
    run, n = search.run, search.run.rows["large"]
    with run.scope(*FOUND, *LEVEL, *Links.index_tables, *Windows.index_tables):
        kernel = sort_phase(search)
        kernel.count_pairs()
        run.script("gsp/pairs.sql")
        goes_on = run.rows["large"] > 0 and max_items > 2
        if search.on["controls"] and run.rows["large"]:
            kernel.index()
            kernel.count_controls()
        _keep(search, 2, n * n + n * (n - 1) // 2)
        if goes_on and not search.on["controls"]:
            kernel.index()
    return kernel if goes_on else None


def _keep(search: Search, k: int, n_candidates: int) -> None:
    search.record(k, n_candidates, search.run.rows["large"])
    search.run.append("found", "large")
    if search.on["shorter"]:
        search.run.append("found_subsequences", "subsequences")


def _worth_pruning(search: Search, kernel: Kernel) -> bool:
    """Deleting every inner item takes k look-ups a candidate. On large passes, counting it can be cheaper."""
    last = search.passes[-1]
    failures = 1 - (last.large or 0) / last.candidates
    return last.candidates < 1000 or failures * kernel.rows_per_pattern > 8 * last.k

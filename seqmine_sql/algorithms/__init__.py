"""The papers' drivers. Each loops over the passes and leaves `t.found`; the work is in sql/."""

from collections.abc import Callable

from seqmine_sql.algorithms.apriori_all import apriori_all
from seqmine_sql.algorithms.apriori_some import apriori_some
from seqmine_sql.algorithms.dynamic_some import dynamic_some
from seqmine_sql.algorithms.gsp import gsp
from seqmine_sql.algorithms.search import Search

DRIVERS: dict[str, Callable[[Search], None]] = {
    "gsp": gsp,
    "apriori-all": apriori_all,
    "apriori-some": apriori_some,
    "dynamic-some": dynamic_some,
}

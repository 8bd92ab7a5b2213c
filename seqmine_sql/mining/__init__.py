"""The papers' drivers. Each loops over the passes and leaves `t.found`; the work is in sql/."""

from seqmine_sql.mining import apriori_all, apriori_some, dynamic_some, gsp

DRIVERS = {
    "gsp": gsp.gsp,
    "apriori-all": apriori_all.apriori_all,
    "apriori-some": apriori_some.apriori_some,
    "dynamic-some": dynamic_some.dynamic_some,
}

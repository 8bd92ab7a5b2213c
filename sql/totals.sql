{# The number of sequences, and the count that a pattern needs. #}
select n_sequences, least_count from {{ t.totals }} as totals, {{ t.threshold }} as threshold

{# What top_k needs to choose its first threshold. #}
select count(distinct id), count(distinct item) from {{ t.source }} as source

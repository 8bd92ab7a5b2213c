{# After the backward count: Lk also gets the covered sequences, whose support is never needed. #}
{% call execute() %}
insert into {{ t["L" ~ k] }}
select *, cast(null as bigint) from {{ t.covered }} as covered
{% endcall %}

{# The items that the filters name, with their marks (see pattern.sql). #}
{% call when(on.marked) %}
{% call view("filters") %}
select 'starts_with' as name, unnest({{ options.listed("starts_with") }}) as text, 1::bigint as mark
union all
select 'ends_with', unnest({{ options.listed("ends_with") }}), 2
union all
select 'contains', text, 2::bigint << nth from unnest({{ options.listed("contains") }}) with ordinality as given(text, nth)
{% endcall %}
{{ as_items("wanted", t.filters, "name") }}
{% endcall %}

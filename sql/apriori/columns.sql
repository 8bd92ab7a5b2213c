{# A k-sequence is a row of k columns, litemset1 to litemsetk, as in the paper. Import this `with context`. #}

{% macro columns(alias, positions) -%}
{% for i in positions %}{{ alias }}.litemset{{ i }}{{ " as litemset" ~ loop.index if i != loop.index }}{{ ", " if not loop.last }}{% endfor %}
{%- endmacro %}

{# These positions of a, in order, are the first columns of b. #}
{% macro same(a, positions, b) -%}
{% for i in positions %}{{ a }}.litemset{{ i }} = {{ b }}.litemset{{ loop.index }}{{ " and " if not loop.last }}{% endfor %}
{%- endmacro %}

{# The rows of a table of k-sequences, with what the filters need to know (see pattern.sql). #}
{% macro sized(name, k) -%}
(
    select p.*, {{ k }} as n_steps, {% for i in upto(k) %}step{{ i }}.n_items{{ " + " if not loop.last }}{% endfor %} as n_items,
    {% for i in upto(k) %}
        {% set barred = (0 if loop.first else 1) + (0 if loop.last else 2) %}
        (step{{ i }}.filters_met & (~{{ barred }})) {{ "as filters_met" if loop.last else "|" }}
    {% endfor %}
    from {{ t[name] }} as p
    {% for i in upto(k) %}
    join {{ t.litemsets }} as step{{ i }} on step{{ i }}.litemset = p.litemset{{ i }}
    {% endfor %}
)
{%- endmacro %}

{# How patterns are shown: as a label, and as a list of steps. Import this `with context`. #}

{# An item as text, in double quotes if it could be taken for punctuation or for another item. #}
{% macro item_label(item) -%}
case
        when regexp_matches(cast({{ item }} as varchar), '[(),"\x00-\x1f]|[-=]>|^\s|\s$|^$')
        then '"' || replace(cast({{ item }} as varchar), '"', '""') || '"'
        else cast({{ item }} as varchar)
    end
{%- endmacro %}

{# The columns `label` and `steps` of a pattern of one symbol, which has a `label` and a `step` of its own. #}
{% macro spell_first(symbol) -%}
'(' || {{ symbol }}.label as label, {{ engine.one_step(symbol ~ ".step") }} as steps
{%- endmacro %}

{# The same for pattern p plus a symbol. The label still lacks its last parenthesis. #}
{% macro spell_next(p, symbol, is_same_step) -%}
{% set steps, step = p ~ ".steps", symbol ~ ".step" %}
concat({{ p }}.label, case when {{ is_same_step }} then ', ' else ') -> (' end, {{ symbol }}.label) as label,
    case
        when {{ is_same_step }}
            then ({{ engine.all_but_last_step(steps) }} || {{ engine.one_step(engine.step_with(engine.last_step(steps), step)) }})
        else ({{ steps }} || {{ engine.one_step(step) }})
    end as steps
{%- endmacro %}

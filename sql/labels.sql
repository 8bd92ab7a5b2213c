{# How patterns are shown. #}

{# An item as text, in double quotes if it could be taken for punctuation or for another item. #}
{% macro item_label(item) -%}
case
        when regexp_matches(cast({{ item }} as varchar), '[(),"\x00-\x1f]|[-=]>|^\s|\s$|^$')
        then '"' || replace(cast({{ item }} as varchar), '"', '""') || '"'
        else cast({{ item }} as varchar)
    end
{%- endmacro %}

{% macro first_step(step) -%}
[{{ step }}]
{%- endmacro %}

{% macro new_step(steps, step) -%}
({{ steps }} || [{{ step }}])
{%- endmacro %}

{% macro widen_last_step(steps, step) -%}
({{ steps }}[:-2] || [{{ steps }}[-1] || {{ step }}])
{%- endmacro %}

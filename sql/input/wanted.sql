{# Users' items as the item column's type. Import this `with context`; `as_item` is the cast. #}

{# Whether a cast from text lost nothing: 1.5 is no integer, and neither is 007. #}
{% macro survives(text, item) -%}
case
        when {{ item }} is null then false
        when cast({{ item }} as varchar) = {{ text }} then true
        when regexp_full_match(typeof({{ item }}), 'DECIMAL.*|DOUBLE|FLOAT')
            then try_cast(cast({{ item }} as varchar) as double) = try_cast({{ text }} as double)
        else not regexp_full_match(typeof({{ item }}), '.*INT|.*INTEGER|DATE')
    end
{%- endmacro %}

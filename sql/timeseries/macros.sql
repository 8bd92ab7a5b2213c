{# The time-series macros. Each is a template of its own, so that a Python call renders only the one it needs. #}
{% for method in ["decompose", "arma", "forecast", "ar_distance", "nearest", "search", "similarity", "symbols"] %}
{% include "timeseries/" ~ method ~ ".sql" %}
{% endfor %}

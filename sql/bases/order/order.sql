{# The order of closed sets (items, count), in which the closure of a set is its first superset. #}
{% set CLOSED_ORDER = "count DESC, len(items), items" %}

{# Rows with their basket's number in place of its key. The group with no value has a join of its
   own, because PostgreSQL cannot hash IS NOT DISTINCT FROM.
   In: table, keys, key (its columns), grouped, columns (the others). Out: basket and those columns. #}
{% set groups = ["keyed.group_value = staged.group_value", "keyed.group_value IS NULL AND staged.group_value IS NULL"] %}
{% for same_group in (groups if grouped else [none]) %}
SELECT keyed.basket{% for name in columns %}, staged.{{ name }}{% endfor %}

FROM {{ table }} AS staged
JOIN {{ keys }} AS keyed
    ON {% for name in key %}{{ " AND " if not loop.first }}keyed.{{ name }} = staged.{{ name }}{% endfor %}

    {{ "AND " ~ same_group if grouped }}
{{ "UNION ALL" if not loop.last }}
{% endfor %}

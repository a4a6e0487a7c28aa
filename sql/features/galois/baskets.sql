{# The basket of each of a caller's keys, if there is one. A group may have no value.
   In: keys (place), table (basket), columns (of both), lines, casts (types by column).
   Out: place, value. Portable. #}
SELECT DISTINCT wanted.place, known.basket AS value
FROM {{ keys }} AS wanted
JOIN {{ table }} AS known ON
{% for name in columns %}
    {% set form = "CAST(%s AS " ~ casts[name] ~ ")" if name in casts else "%s" %}
    {{ "AND" if not loop.first }} {{ form % ("known." ~ name) }}
        {{ "IS NOT DISTINCT FROM" if name == "group_value" else "=" }} {{ form % ("wanted." ~ name) }}
{% endfor %}
{% if table != lines %}
WHERE known.basket IN (SELECT basket FROM {{ lines }})
{% endif %}

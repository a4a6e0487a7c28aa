{# The basket of each of a caller's keys, if there is one. A group may have no value.
   given (place, *columns), table (basket, *columns), lines, casts (column -> type) -> (place, basket) #}
SELECT DISTINCT given.place, known.basket
FROM {{ given }} AS given
JOIN {{ table }} AS known ON
{% for name in columns %}
    {% set form = "CAST(%s AS " ~ casts[name] ~ ")" if name in casts else "%s" %}
    {{ "AND" if not loop.first }} {{ form % ("known." ~ name) }}
        {{ "IS NOT DISTINCT FROM" if name == "group_value" else "=" }} {{ form % ("given." ~ name) }}
{% endfor %}
{% if table != lines %}
WHERE known.basket IN (SELECT basket FROM {{ lines }})
{% endif %}

{# The baskets set aside: those whose key has a low digest, which is the same on every engine.
   lines, keys or none, seed, below (hexadecimal digits) -> (basket, spelled: its key as text) #}
SELECT basket, spelled
FROM (
{% if keys %}
    SELECT basket, concat_ws(':', {% for name in keys.columns %}coalesce(concat('', {{ name }}), ''){{ ", " if not loop.last }}{% endfor %}) AS spelled
    FROM {{ keys.table }}
{% else %}
    SELECT basket, concat('', basket) AS spelled FROM {{ lines }} GROUP BY basket
{% endif %}
) AS baskets
WHERE md5(concat('{{ seed }}:', spelled)) < '{{ below }}'

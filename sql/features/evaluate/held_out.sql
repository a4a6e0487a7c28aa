{# The baskets set aside: those whose key has a low digest, which is the same on every engine.
   In: lines, seed, below (hexadecimal digits). Out: basket, key_text. Portable. #}
SELECT basket, key_text
FROM (
{% if lines.keys %}
    SELECT basket, concat_ws(':', {% for name in lines.keys.columns %}coalesce(concat('', {{ name }}), ''){{ ", " if not loop.last }}{% endfor %}) AS key_text
    FROM {{ lines.keys.table }}
{% else %}
    SELECT basket, concat('', basket) AS key_text FROM {{ lines }} GROUP BY basket
{% endif %}
) AS baskets
WHERE md5(concat('{{ seed }}:', key_text)) < '{{ below }}'

{# The baskets set aside. If `by_time` those are the latest, and baskets of one time stay together. Otherwise they
   are those whose key has a low digest, which is the same on every engine.
   In: lines, by_time, holdout, seed. Out: basket, key_text, and any time. Portable. #}
WITH keyed AS (
    {% if lines.keys %}
    SELECT basket, concat_ws(':', {% for name in lines.keys.columns %}coalesce(concat('', {{ name }}), ''){{ ", " if not loop.last }}{% endfor %}) AS key_text
    FROM {{ lines.keys.table }}
    {% else %}
    SELECT basket, concat('', basket) AS key_text FROM {{ lines }} GROUP BY basket
    {% endif %}
)

{% if by_time %}
SELECT keyed.basket, key_text, time
FROM (
    SELECT basket, min(time) AS time, cume_dist() OVER (ORDER BY min(time) DESC NULLS FIRST) AS share
    FROM {{ lines }}
    GROUP BY basket
) AS dated
JOIN keyed ON keyed.basket = dated.basket
WHERE share <= {{ "%.17e" % holdout }} OR time IS NULL
{% else %}
SELECT basket, key_text FROM keyed WHERE md5(concat('{{ seed }}:', key_text)) < '{{ "%012x" % (holdout * 16 ** 12) | int }}'
{% endif %}

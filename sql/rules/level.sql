{# The confident rules whose consequent has one item more than those of `shorter`. Confidence
   only falls as items move to the right, so no other rule can hold. `movable` keeps each
   consequent from being built twice, and the `last` level needs none. `one_in` samples the shorter rules.
   In: keyed, salt, shorter (or none), min_confidence, last, one_in.
   Out: antecedent, consequent, movable, count, antecedent_count. #}
{% from "mine/key.sql" import without %}
WITH shorter AS (
    {% if shorter %}
    FROM {{ shorter }}
    {% else %}
    SELECT key AS antecedent, 0::UBIGINT AS consequent, items AS movable, count FROM {{ keyed }}
    {% endif %}
),

moves AS (
    SELECT *, unnest(movable) AS item{{ ", generate_subscripts(movable, 1) AS place" if not last }}
    FROM shorter
    {% if one_in > 1 %}
    WHERE hash(antecedent, count) % {{ one_in }} = 0
    {% endif %}
)

SELECT
    remainder.key AS antecedent,
    {{ without("moves.consequent", "moves.item", salt) }} AS consequent,
    {% if not last %}
    moves.movable[moves.place + 1:] AS movable,
    {% endif %}
    moves.count,
    remainder.count AS antecedent_count
FROM moves
JOIN {{ keyed }} AS remainder ON remainder.key = {{ without("moves.antecedent", "moves.item", salt) }}
WHERE remainder.key <> 0 AND moves.count >= {{ min_confidence }} * remainder.count

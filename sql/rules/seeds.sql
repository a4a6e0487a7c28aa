{# Starts each set that holds the `required` items with those on the right that may not stand on the left.
   In: keyed, salt, labels (id, mask), required, min_confidence.
   Out: as level.sql; a consequent of 0 is no rule yet. #}
{% from "mine/key.sql" import key_of %}
{% from "rules/masks.sql" import hold, those %}
WITH sided AS (
    SELECT key, count, {{ those(1, 1, "items", labels) }} AS kept, {{ those(3, 3, "items", labels) }} AS movable
    FROM {{ keyed }}
    WHERE {{ hold(required, "items", labels) }}
    OFFSET 0
)

SELECT
    remainder.key AS antecedent,
    xor(sided.key, remainder.key) AS consequent,
    sided.movable,
    sided.count,
    remainder.count AS antecedent_count
FROM sided
JOIN {{ keyed }} AS remainder ON remainder.key = {{ key_of("sided.kept", salt) }}
WHERE remainder.key <> 0 AND sided.count >= {{ min_confidence }} * remainder.count

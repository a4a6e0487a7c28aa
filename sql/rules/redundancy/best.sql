{# For each antecedent of a level, the strongest rule on a subset of it (`rival`), or on it too (`best`).
   `hash_collision` says that the key of one of its subsets led to another set.
   In: level, shorter (these rows for the level below, or none), salt.
   Out: id, family, items, key, rival, best, hash_collision. #}
{% from "rules/redundancy/rivals.sql" import reduced %}
{% if shorter %}
WITH rivals AS (
    SELECT
        whole,
        max(shorter.best) AS rival,
        bool_or(shorter.items <> list_filter(part.items, lambda member: member <> part.item)) AS hash_collision
    FROM ({{ reduced(level, salt) }}) AS part
    JOIN {{ shorter }} AS shorter USING (family, key)
    GROUP BY whole
)

SELECT id, family, items, key, rival, greatest(rival, strength) AS best, hash_collision
FROM {{ level }} AS level
JOIN rivals ON rivals.whole = level.rowid
{% else %}
SELECT id, family, items, key, NULL::UBIGINT AS rival, strength AS best, false AS hash_collision
FROM {{ level }}
{% endif %}

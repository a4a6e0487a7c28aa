{# The strongest rule below each antecedent of a level (`rival`), and at or below it (`best`).
   `misled` says that the key of one of its subsets led to another set.
   level, shorter (this, for the level below) or none, salt
   -> (id, family, items, key, rival, best, misled) #}
{% from "rules/measures/general/keys.sql" import reduced %}
{% if shorter %}
WITH rivals AS (
    SELECT
        whole,
        max(shorter.best) AS rival,
        bool_or(shorter.items <> list_filter(part.items, lambda member: member <> part.item)) AS misled
    FROM ({{ reduced(level, salt) }}) AS part
    JOIN {{ shorter }} AS shorter USING (family, key)
    GROUP BY whole
)

SELECT id, family, items, key, rival, greatest(rival, strength) AS best, misled
FROM {{ level }} AS level
JOIN rivals ON rivals.whole = level.rowid
{% else %}
SELECT id, family, items, key, NULL::UBIGINT AS rival, strength AS best, false AS misled
FROM {{ level }}
{% endif %}

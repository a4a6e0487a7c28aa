{# The strongest rule below each antecedent of a level (`rival`), and at or below it (`best`).
   level, shorter (this, for the level below) or none -> (id, family, low, high, rival, best) #}
{% from "measures/general/keys.sql" import reduced %}
{% if shorter %}
WITH rivals AS (
    SELECT whole, max(shorter.best) AS rival
    FROM ({{ reduced(level) }})
    JOIN (FROM {{ shorter }} WHERE best IS NOT NULL) AS shorter USING (family, low, high)
    GROUP BY whole
)

SELECT id, family, low, high, rival, greatest(rival, strength) AS best
FROM {{ level }} AS level
LEFT JOIN rivals ON rivals.whole = level.rowid
{% else %}
SELECT id, family, low, high, NULL::UBIGINT AS rival, strength AS best FROM {{ level }}
{% endif %}

{# Each rule's lead over its strongest rival, or over 0 if it has none.
   ranked, bests (id, rival) -> (id, improvement) #}
WITH rivals AS (
    {% for best in bests %}
    SELECT id, rival FROM {{ best }} WHERE id IS NOT NULL AND rival IS NOT NULL
    {{ "UNION ALL" if not loop.last }}
    {% endfor %}
)

SELECT id, (strength::HUGEINT - coalesce(rival, 0))::DOUBLE / 2 ** 63 AS improvement
FROM {{ ranked }}
LEFT JOIN rivals USING (id)

{# What a taxonomy may call each item: its label, or its id. Where one item's id is another's label,
   the kind that the taxonomy uses more often wins. items, cells, ids (id, label) or none -> (key, item) #}
WITH candidates AS (
    SELECT CAST(item AS VARCHAR) AS key, CAST(item AS VARCHAR) AS item, false AS is_id FROM {{ items }}
    {% if ids %}
    UNION ALL
    SELECT id, label, true FROM {{ ids }} WHERE label IN (SELECT item FROM {{ items }})
    {% endif %}
),

weighed AS (
    SELECT *, count(cell) OVER (PARTITION BY is_id) AS uses
    FROM candidates
    LEFT JOIN (SELECT DISTINCT CAST(cell_0 AS VARCHAR) AS cell FROM {{ cells }}) ON cell = key
)

SELECT key, item FROM weighed QUALIFY row_number() OVER (PARTITION BY key ORDER BY uses DESC, is_id) = 1

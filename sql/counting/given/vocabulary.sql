{# Numbers the items of the rules after the groups, rarest in the baskets first.
   named (item), known (code, item), labels (code, lines) -> (id, item, lines) #}
{% from "counting/given/same.sql" import same %}
WITH tallied AS (
    SELECT named.item, coalesce(sum(labels.lines), 0) AS lines
    FROM {{ named }} AS named
    LEFT JOIN {{ known }} AS known ON {{ same("named.item", "known.item", as_text) }}
    LEFT JOIN {{ labels }} AS labels ON labels.code = known.code
    GROUP BY named.item
)

SELECT CAST({{ after }} + row_number() OVER (ORDER BY lines, item) AS INTEGER) AS id, item, lines
FROM tallied

{# Dependencies as users get them, by size of determinant and then in the table's order.
   found (mask, dependent, removed), names (id from 1, item) -> (determinant, dependent, error), or
   for keys (key, error) #}
{% from "pipeline/labels.sql" import labelled %}
SELECT
    {{ labelled("found.columns", names) }} AS {{ "key" if keys else "determinant" }},
    {% if not keys %}
    {{ labelled("[found.dependent + 1]", names) }}[1] AS dependent,
    {% endif %}
    found.removed / {{ rows or 1 }} AS error
FROM (
    SELECT *, list_filter(range(1, {{ names.rows + 1 }}), lambda id: mask >> (id - 1) & 1 = 1) AS columns
    FROM {{ found }}
    ORDER BY len(columns), columns, dependent
) AS found

{# Adds measures to itemsets. Their formulas read `counts`, those of a set's items, and `n`, the baskets.
   In: sets (items, count, and any baskets), singles (items, count; longer sets are ignored),
   labels (an `ItemLabels`), measures (SQL by name). Out: the sets' columns, and one for each measure. #}
{% from "rules/masks.sql" import of_each %}
WITH counted AS (
    SELECT labels.id, singles.count::DOUBLE AS item_count
    FROM {{ labels.table }} AS labels
    LEFT JOIN (FROM {{ singles }} WHERE len(items) = 1) AS singles ON singles.items[1] = labels.id
)

SELECT
    * EXCLUDE (counts, n),
    {% for name, formula in measures.items() %}
    {{ formula }} AS {{ name }},
    {% endfor %}
FROM (
    SELECT *, list_sort({{ of_each("item_count", "items", "counted") }}) AS counts, {{ "baskets" if labels.groups else labels.baskets }} AS n
    FROM {{ sets }}
)

{# Numbers the closed sets from 0.
   In: sets (items, count), codes, baskets, empty_is_closed. Out: id, items, codes, size, count. #}
{% from "bases/graph/lists.sql" import CLOSED_ORDER, as_codes %}
WITH family AS (
    SELECT items, count FROM {{ sets }}
    UNION ALL
    SELECT []::INTEGER[], {{ baskets }}
    {% if not empty_is_closed %}
    WHERE NOT EXISTS (FROM {{ sets }} WHERE count = {{ baskets }})
    {% endif %}
)

SELECT
    (row_number() OVER (ORDER BY {{ CLOSED_ORDER }}) - 1)::INTEGER AS id,
    items,
    {{ as_codes("items", codes) }} AS codes,
    len(items)::INTEGER AS size,
    count::BIGINT AS count
FROM family

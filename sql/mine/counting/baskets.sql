{# Packs each basket's items that are in the trie, or `every_item`, once each, with the code -1 that pads short
   sets. The empty set needs `every_basket`; other items then share a code that is in no set.
   In: lines, weighted, codes, trie, every_item, every_basket. Out: basket, members, weight. Portable. #}
WITH wanted AS (
    SELECT item, code FROM {{ codes }}
    {% if not every_item %}
    WHERE code IN (SELECT code FROM {{ trie }})
    {% endif %}
),

coded AS (
    SELECT lines.basket, coalesce(wanted.code, {{ codes.rows }}) AS code{{ ", lines.weight" if weighted }}
    FROM {{ lines }} AS lines
    {{ "LEFT" if every_basket }} JOIN wanted ON wanted.item = lines.item
)

SELECT
    basket,
    array_append({{ db.collect_distinct("code") }}, -1) AS members,
    {{ "max(weight)" if weighted else "CAST(1 AS BIGINT)" }} AS weight
FROM coded
GROUP BY basket

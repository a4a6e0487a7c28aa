{# Packs each basket's items that are in the trie, or `every_item`, once each, with the code -1 that pads short
   sets. The empty set needs every basket; other items then share a code that is in no set.
   In: lines, codes, trie (a `Trie`), every_item, by (a column to keep, or none).
   Out: basket, members, weight, and that column. Portable. #}
WITH wanted AS (
    SELECT item, code FROM {{ codes }}
    {% if not every_item %}
    WHERE code IN (SELECT code FROM {{ trie.table }})
    {% endif %}
),

coded AS (
    SELECT lines.basket, coalesce(wanted.code, {{ codes.rows }}) AS code{{ ", lines.weight" if lines.weighted }}
        {{- ", lines." ~ by if by }}
    FROM {{ lines }} AS lines
    {{ "LEFT" if trie.has_empty }} JOIN wanted ON wanted.item = lines.item
)

SELECT
    basket,
    array_append({{ db.collect_distinct("code") }}, -1) AS members,
    {{ "max(weight)" if lines.weighted else "CAST(1 AS BIGINT)" }} AS weight
    {{- ", max(%s) AS %s" % (by, by) if by }}
FROM coded
GROUP BY basket

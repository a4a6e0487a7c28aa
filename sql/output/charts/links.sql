{# The links among the leading items: source is in a rule's antecedent, and target in its consequent. An item
   ranks as its best rule does, and a link stands for its best rule.
   In: marks (a `Marks`), sides (position, antecedent, consequent).
   Out: position, source, target, rows (the rules that link the two), total (the items). #}
WITH ranked AS (FROM {{ marks.ranked }} JOIN {{ sides }} USING (position)),

{# Taking the two sides in turn keeps a link of a rule that is longer than the chart. #}
members AS (
    {% for side in ["antecedent", "consequent"] %}
    SELECT
        position, rank, {{ loop.first }} AS is_source, unnest({{ side }}) AS item,
        2 * generate_subscripts({{ side }}, 1) + {{ loop.index0 }} AS turn
    FROM ranked
    {{ "UNION ALL" if loop.first }}
    {% endfor %}
),

items AS (SELECT item, min((rank, turn)) AS best FROM members GROUP BY item),

shown AS (FROM members SEMI JOIN (FROM items ORDER BY best LIMIT {{ marks.most }}) USING (item))

SELECT
    arg_min(sources.position, rank) AS position,
    sources.item AS source,
    targets.item AS target,
    count(*) AS rows,
    (SELECT count(*) FROM items) AS total
FROM shown AS sources
JOIN shown AS targets USING (rank)
WHERE sources.is_source AND NOT targets.is_source
GROUP BY source, target
ORDER BY min(rank), source, target

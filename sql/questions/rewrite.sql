{# Gives each line a key for its group and for each node that its item counts for.
   lines, codes, paths (code, node), groups or none -> (basket, item, weight?) #}
WITH nodes AS (
    SELECT codes.item, paths.node FROM {{ codes }} AS codes JOIN {{ paths }} AS paths ON paths.code = codes.code
)

SELECT
    lines.basket,
    {{ "coalesce(segments.part, 0) * %d + " % stride if groups }}nodes.node AS item{{ ", lines.weight" if weighted }}
FROM {{ lines }} AS lines
JOIN nodes ON nodes.item = lines.item
{% if groups %}
LEFT JOIN {{ groups }} AS segments ON segments.segment = lines.segment
{% endif %}

{# The baskets of an extent, less the items that they all hold.
   lines, extent (value), closure (value) -> lines #}
SELECT
    lines.basket,
    CASE WHEN closure.value IS NULL THEN lines.item END AS item
    {{- ", lines.weight" if weighted }}

FROM {{ lines }} AS lines
JOIN {{ extent }} AS extent ON extent.value = lines.basket
LEFT JOIN {{ closure }} AS closure ON closure.value = lines.item

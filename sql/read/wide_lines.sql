{# Cells as items. In: cells (basket, position, cell, number), carried,
   labels (position, label, low, high, with_value). Out: basket, item and the carried columns. #}
SELECT
    cells.basket,
    CASE WHEN labels.with_value THEN labels.label || cells.cell ELSE labels.label END AS item
    {%- for name in carried %}, cells.{{ name }}{% endfor %}

FROM {{ cells }} AS cells
LEFT JOIN {{ labels }} AS labels
    ON labels.position = cells.position
    AND (labels.low IS NULL OR cells.number >= labels.low)
    AND (labels.high IS NULL OR cells.number < labels.high)

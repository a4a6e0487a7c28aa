{# A taxonomy's columns, the item's first. table, columns -> (cell_0, cell_1, ...) #}
SELECT {% for column in columns %}{{ column }} AS cell_{{ loop.index0 }}{{ ", " if not loop.last }}{% endfor %}

FROM {{ table }} AS taxonomy

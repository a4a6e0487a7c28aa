{# A source's first rows. In: source, names (of columns), rows. Out: those columns, as text. Portable. #}
SELECT {% for name in names %}{{ db.text(name) }} AS cell_{{ loop.index }}{{ ", " if not loop.last }}{% endfor %}

FROM {{ source }} AS source
LIMIT {{ rows }}

{# A taxonomy's cells as text. In: cells, width. Out: cell_0, cell_1, ... #}
{% from "lookup/word.sql" import word %}
SELECT {% for n in range(width) %}{{ word("cell_%d" % n) }} AS cell_{{ n }}, {% endfor %}

FROM {{ cells }}

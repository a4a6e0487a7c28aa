{# Lines whose items have their labels (if `named`), and are NULL where excluded.
   In: lines, carried, naming (id, label, excluded). Out: the columns of lines. #}
{% import "sources/dialects/" ~ dialect ~ ".sql" as spelling %}
SELECT
    lines.basket,
    CASE WHEN NOT naming.excluded THEN {{ "naming.label" if named else "lines.item" }} END AS item
    {%- for name in carried %}, lines.{{ name }}{% endfor %}

FROM {{ lines }} AS lines
LEFT JOIN {{ naming }} AS naming ON naming.id = {{ spelling.text("lines.item") }}

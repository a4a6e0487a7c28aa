{# Lines whose items have their labels (if `named`), and are NULL where excluded.
   In: lines, carried, ids (code, item), kept (code, label). Out: the columns of lines. #}
SELECT
    lines.basket,
    naming.{{ "label" if named else "item" }} AS item
    {%- for name in carried %}, lines.{{ name }}{% endfor %}

FROM {{ lines }} AS lines
LEFT JOIN (
    SELECT ids.item, kept.label FROM {{ ids }} AS ids JOIN {{ kept }} AS kept ON kept.code = ids.code
) AS naming ON naming.item = lines.item

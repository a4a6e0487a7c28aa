{# The lines of these items and, if `anchored`, only in the baskets that hold an anchor.
   lines, items (item, is_anchor) -> (basket, item, weight?) #}
SELECT basket, item{{ ", weight" if weighted }}
FROM {{ lines }}
WHERE item IN (SELECT item FROM {{ items }})
{% if anchored %}
    AND basket IN (
        SELECT basket FROM {{ lines }} WHERE item IN (SELECT item FROM {{ items }} WHERE is_anchor)
    )
{% endif %}

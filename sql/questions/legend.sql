{# What each mined item stands for. `stride` is none if the lines were not rewritten.
   mined (id, code, item, lines), nodes (id, item, mask?), groups or none, above or none
   -> (id, code, key, lines, node, part, item, mask?, segment?, baskets?, ancestors?) #}
WITH keyed AS (
    SELECT
        id,
        code,
        item AS key,
        lines,
        CAST({{ "item % " ~ stride if stride else "id" }} AS INTEGER) AS node,
        CAST({{ "item // " ~ stride if stride else 0 }} AS BIGINT) AS part
    FROM {{ mined }}
)
{% if above %}
, ancestry AS (
    SELECT keyed.id, list(higher.id) AS ancestors
    FROM keyed
    JOIN {{ above }} AS above USING (node)
    JOIN keyed AS higher ON higher.node = above.ancestor AND higher.part = keyed.part
    GROUP BY keyed.id
)
{% endif %}

SELECT
    keyed.*,
    nodes.* EXCLUDE (id),
    {{ "segments.segment, segments.baskets," if groups }}
    {{ "coalesce(ancestry.ancestors, []) AS ancestors" if above }}
FROM keyed
JOIN {{ nodes }} AS nodes ON nodes.id = keyed.node
{% if groups %}
JOIN {{ groups }} AS segments ON segments.part = keyed.part
{% endif %}
{% if above %}
LEFT JOIN ancestry ON ancestry.id = keyed.id
{% endif %}

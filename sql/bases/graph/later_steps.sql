{# The steps of the next level of closed sets by items after the one that led to them. The order
   of adding does not matter: (P + k) + j is (P + j) + k, and both halves of that are known.
   In: level (moves), later (these steps for that level, or none), moves, closed. Out: moves. #}
{% from "bases/graph/edges.sql" import described %}
WITH known AS (
    SELECT source, item, target FROM {{ level }} WHERE gain > 0
    {% if later %}
    UNION ALL
    SELECT source, item, target FROM {{ later }}
    {% endif %}
),

{# Materialised so that the join never pairs all the steps of one set, which may be thousands. #}
corners AS MATERIALIZED (
    SELECT known.source AS parent, moves.item AS birth, known.item, moves.target
    FROM known
    JOIN {{ moves }} AS moves ON moves.source = known.target AND moves.item < known.item
),

swapped AS (
    SELECT births.target AS source, corners.item, corners.target
    FROM corners
    JOIN {{ level }} AS births ON births.source = corners.parent AND births.item = corners.birth
    WHERE births.skipped = 0 AND births.gain > 0 AND births.target <> corners.target
)

{{ described("swapped", closed) }}

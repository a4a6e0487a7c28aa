{# Whether a rule may offer each item, or its category if `rolled_up`.
   In: paths (code, node), nodes (id, item, mask), right (the mask's bit for consequents, if there
   is a mask). Out: code, may_offer, and category if `rolled_up`. #}
SELECT
    paths.code,
    {{ "(nodes.mask & " ~ right ~ ") <> 0" if right else "true" }} AS may_offer
    {{ ", nodes.item AS category" if rolled_up }}
FROM {{ paths }} AS paths
JOIN {{ nodes }} AS nodes ON nodes.id = paths.node

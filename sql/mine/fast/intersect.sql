{# The bitmaps of the next level: each slot's is its parent's AND its partner's. `family` and `block` together
   pick out the rows of siblings over the same baskets. If the bitmaps are `sparse`, their empty blocks are left
   out.
   In: bitmaps, slots (node, parent, partner), sparse. Out: bitmaps. Portable. #}
SELECT slots.node AS code, a.block, slots.parent * CAST({{ 2 ** 32 }} AS BIGINT) + a.block AS family, a.weight
    {% for w in range(bitmaps.words) %}
    , a.w{{ w }} & b.w{{ w }} AS w{{ w }}
    {% endfor %}
FROM {{ bitmaps.table }} AS a
JOIN {{ db.small(slots) }} AS slots ON slots.parent = a.code
JOIN {{ bitmaps.table }} AS b ON b.code = slots.partner AND b.block = a.block
{% if sparse %}
WHERE ({% for w in range(bitmaps.words) %}{{ " | " if w }}(a.w{{ w }} & b.w{{ w }}){% endfor %}) <> 0
{% endif %}

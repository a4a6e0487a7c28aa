{# Whether some basket has an item twice. Bitmaps then have fewer bits than their baskets have
   lines, and in a list the item paired with itself outnumbers its lines.
   pairs, labels, long (bitmaps) or none -> (found) #}
SELECT
    count(*) > 0
    {% if long %}
    OR {{ long_lines }} <> (
        SELECT sum({% for w in range(long.words) %}{{ db.popcount("w%d" % w) }} + {% endfor %}0) FROM {{ long.table }}
    )
    {% endif %}
    AS found
FROM {{ pairs }} AS pairs
JOIN {{ labels }} AS labels ON labels.code = pairs.node
WHERE pairs.partner = pairs.node AND pairs.count <> labels.lines

{# The frequent pairs that are no perfect extension.
   pairs, nodes, members -> (member, partner, item, count, min_count) #}
SELECT pairs.member, pairs.partner, partners.item, pairs.count, nodes.min_count
FROM {{ pairs }} AS pairs
JOIN {{ nodes }} AS nodes ON nodes.member = pairs.member AND pairs.count < nodes.count
JOIN {{ members }} AS partners ON partners.member = pairs.partner
WHERE pairs.count >= nodes.min_count

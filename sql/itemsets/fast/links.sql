{# The frequent pairs that are no perfect extension. pairs, nodes, members -> (member, partner, item, count) #}
SELECT pairs.member, pairs.partner, partners.item, pairs.count
FROM {{ pairs }} AS pairs
JOIN {{ nodes }} AS nodes ON nodes.member = pairs.member AND pairs.count < nodes.count
JOIN {{ members }} AS partners ON partners.member = pairs.partner

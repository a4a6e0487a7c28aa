{# Each frequent member as an itemset. A partner that is in all its baskets is a perfect extension.
   pairs, members -> (member, chosen, perfect, count, min_count) #}
WITH singles AS (
    SELECT member, count FROM {{ pairs }} WHERE member = partner
),

implied AS (
    SELECT pairs.member, list(partners.item) AS items
    FROM {{ pairs }} AS pairs
    JOIN singles USING (member, count)
    JOIN {{ members }} AS partners ON partners.member = pairs.partner
    WHERE pairs.member < pairs.partner
    GROUP BY pairs.member
)

SELECT member, members.chosen, list_concat(members.perfect, implied.items) AS perfect, singles.count, members.min_count
FROM singles
JOIN {{ members }} AS members USING (member)
LEFT JOIN implied USING (member)
WHERE singles.count >= members.min_count

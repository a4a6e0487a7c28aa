{# An item paired with itself outnumbers its lines exactly if some basket has it twice.
   pairs, labels -> (found) #}
SELECT count(*) > 0 AS found
FROM {{ pairs }} AS pairs
JOIN {{ labels }} AS labels ON labels.code = pairs.member
WHERE pairs.partner = pairs.member AND pairs.count <> labels.lines

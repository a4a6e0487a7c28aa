{# The size of each class of items, smallest first. wanted, bits -> (bit, lines, nodes) #}
SELECT bit, coalesce(sum(lines), 0)::BIGINT AS lines, count(DISTINCT node) AS nodes
FROM unnest({{ bits }}) AS classes (bit)
LEFT JOIN {{ wanted }} ON mask & bit <> 0
GROUP BY bit
ORDER BY 2, bit

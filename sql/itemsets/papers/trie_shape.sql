{# How many nodes the trie has at each depth, and how many lines their items have on average.
   trie, labels -> (nodes, lines), from the root down #}
SELECT count(*) AS nodes, avg(labels.lines) AS lines
FROM {{ trie }} AS trie
JOIN {{ labels }} AS labels USING (code)
GROUP BY trie.depth
ORDER BY trie.depth

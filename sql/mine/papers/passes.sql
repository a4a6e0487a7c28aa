{# What comes before and after the one statement of a pass, which is pass.sql. #}

{# The longest path. In: batch. Out: depth. #}
{% macro depth(batch) %}SELECT max(len(path)) AS depth FROM {{ batch }}{% endmacro %}

{# What a pass has to count: each path once, and as `items` brought to the length of the longest by repeating its
   first item. A candidate's path is a subset that the same baskets hold.
   In: batch, depth. Out: set_id, path, items. #}
{% macro paths(batch, depth) %}
SELECT
    CAST(row_number() OVER () AS INTEGER) AS set_id,
    path,
    list_resize(path, {{ depth }}, path[1]) AS items
FROM (SELECT DISTINCT path FROM {{ batch }})
{% endmacro %}

{# For each depth of the trie, its nodes and the mean lines of their items. In: trie, labels. Out: nodes, lines. #}
{% macro trie_shape(trie, labels) %}
SELECT count(*) AS nodes, avg(labels.lines) AS lines
FROM {{ trie }} AS trie
JOIN {{ labels }} AS labels USING (code)
GROUP BY trie.depth
ORDER BY trie.depth
{% endmacro %}

{# The codes that can still be frequent. In: labels, lowest. Out: code. #}
{% macro wanted(labels, lowest) %}SELECT code FROM {{ labels }} WHERE code >= {{ lowest }}{% endmacro %}

{# The frequent candidates. A row of the matrix peaks at the candidate's own count.
   In: batch, paths, cells (set_id, count). Out: set_id, items, path, count. #}
{% macro survivors(batch, paths, cells) %}
SELECT paths.set_id, batch.items, batch.path, counts.count
FROM (SELECT set_id, max(count) AS count FROM {{ cells }} GROUP BY set_id) AS counts
JOIN {{ paths }} AS paths USING (set_id)
JOIN {{ batch }} AS batch USING (path)
{% endmacro %}

{# The code of the rarest frequent item. In: survivors (of one item each), labels. Out: lowest. #}
{% macro lowest(survivors, labels) %}
SELECT coalesce(min(labels.code), 0) AS lowest
FROM {{ survivors }} AS survivors
JOIN {{ labels }} AS labels ON labels.id = survivors.items[1]
{% endmacro %}

{# The count matrix, with ids for its columns. In: cells (set_id, code, count), labels. Out: set_id, item, count. #}
{% macro entries(cells, labels) %}
SELECT cells.set_id, labels.id AS item, cells.count
FROM {{ cells }} AS cells
JOIN {{ labels }} AS labels USING (code)
{% endmacro %}

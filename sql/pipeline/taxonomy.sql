{# Reads a taxonomy, and turns items into nodes: the items and categories to mine. A category is written
   `level=name`. A `lineage` (item, category, name, level) has every category of each item, and `above`
   (category, ancestor) every category over another. #}
{% from "read/one_spelling.sql" import one_spelling %}

{# A taxonomy's columns, the item's first. Categories that are equal by their column's collation get one
   spelling, also between the child and the parent if those are of `one_kind`.
   In: table, columns, texts (whether each is text), one_kind.
   Out: cell_0, cell_1, ... Portable. #}
{% macro cells(table, columns, texts, one_kind) %}
{% if one_kind and texts[0] %}
WITH parents AS (
    SELECT DISTINCT {{ one_spelling(columns[1]) }} AS name FROM {{ table }} AS taxonomy
)

SELECT
    {{ db.text("coalesce(child.name, taxonomy." ~ columns[0] ~ ")") }} AS cell_0,
    {{ db.text("parent.name") }} AS cell_1
FROM {{ table }} AS taxonomy
LEFT JOIN parents AS child ON child.name = taxonomy.{{ columns[0] }}
JOIN parents AS parent ON parent.name = taxonomy.{{ columns[1] }}
{% else %}
SELECT
{% for column in columns %}
    {{ db.text(column if loop.first else one_spelling(column)) if texts[loop.index0] else column }}
        AS cell_{{ loop.index0 }}{{ "," if not loop.last }}
{% endfor %}
FROM {{ table }} AS taxonomy
{% endif %}
{% endmacro %}

{# The same cells as text. In: cells, width. Out: cell_0, cell_1, ... #}
{% macro words(cells, width) %}
SELECT {% for n in range(width) %}{{ db.plain("cell_%d" % n) }} AS cell_{{ n }}, {% endfor %}

FROM {{ cells }}
{% endmacro %}

{# The cells that may name an item. Among pairs, a parent may too. In: cells, pairs. Out: word. #}
{% macro candidates(cells, pairs) %}
SELECT DISTINCT unnest([cell_0{{ ", cell_1" if pairs }}]) AS word FROM {{ cells }}
{% endmacro %}

{# The categories of each item in a product table.
   In: cells, called (word, label), titles (level, title). Out: lineage. #}
{% macro products(cells, called, titles) %}
WITH named AS (
    {% for level in range(1, titles.rows) %}
    SELECT cell_0 AS key, cell_{{ level }} AS name, {{ level }} AS level
    FROM {{ cells }}
    {{ "UNION ALL" if not loop.last }}
    {% endfor %}
)

SELECT DISTINCT coalesce(label, key) AS item, title || '=' || name AS category, name, level
FROM named
JOIN {{ titles }} USING (level)
LEFT JOIN {{ called }} ON word = key
WHERE key IS NOT NULL AND name <> ''
{% endmacro %}

{# A category is under one of another level that has all its items. If they have the same items, the later
   column is above.
   In: lineage. Out: above. #}
{% macro contained(lineage) %}
WITH sized AS (
    SELECT *, count(*) OVER (PARTITION BY category) AS size FROM {{ lineage }}
)

SELECT low.category, high.category AS ancestor
FROM sized AS low
JOIN sized AS high ON high.item = low.item
WHERE high.level <> low.level AND (high.size, high.level) > (low.size, low.level)
GROUP BY low.category, high.category, low.size
HAVING count(*) = low.size
{% endmacro %}

{# The child-parent pairs. In: cells. Out: child, parent. #}
{% macro edges(cells) %}
SELECT DISTINCT cell_0 AS child, cell_1 AS parent
FROM {{ cells }}
WHERE child IS NOT NULL AND parent <> ''
{% endmacro %}

{# Every ancestor of each name that is a parent. A pair of a name with itself is no step.
   In: edges. Out: above. #}
{% macro reachable(edges) %}
WITH RECURSIVE steps AS (
    FROM {{ edges }} WHERE child <> parent AND child IN (SELECT parent FROM {{ edges }})
),

reached (child, parent) AS (
    FROM steps
    UNION
    SELECT reached.child, steps.parent FROM reached JOIN steps ON steps.child = reached.parent
)

SELECT 'category=' || child AS category, 'category=' || parent AS ancestor FROM reached
{% endmacro %}

{# The categories that are their own ancestors. In: above. Out: name. #}
{% macro circular(above) %}
SELECT category[len('category=') + 1:] AS name FROM {{ above }} WHERE category = ancestor ORDER BY name
{% endmacro %}

{# The categories of each item, by how many steps up they are. An item with a category's name is in that
   category.
   In: edges (with no cycle), called (word, label). Out: lineage. #}
{% macro pairs(edges, called) %}
WITH RECURSIVE firsts AS (
    SELECT label AS item, word AS name FROM {{ called }} WHERE word IN (SELECT parent FROM {{ edges }})
    UNION ALL
    SELECT label, parent FROM {{ called }} JOIN {{ edges }} ON child = word
    WHERE word NOT IN (SELECT parent FROM {{ edges }})
),

climbed (item, name, level) AS (
    SELECT item, name, 1 FROM firsts
    UNION
    SELECT item, parent, level + 1 FROM climbed JOIN {{ edges }} ON child = name AND child <> parent
)

SELECT item, 'category=' || name AS category, name, level FROM climbed
{% endmacro %}

{# How many items have a category, and one item to show. In: items, lineage. Out: matched, example. #}
{% macro matching(items, lineage) %}
SELECT count(*) FILTER (name IN (SELECT item FROM {{ lineage }})) AS matched, min(name) AS example
FROM (SELECT CAST(item AS VARCHAR) AS name FROM {{ items }})
{% endmacro %}

{# What each item counts for: its categories at the chosen levels, and itself at level 0 or where it has
   none. The categories of a lone level need no prefix.
   In: items (code, item), lineage, levels. Out: code, is_category, name, label, is_lacking. #}
{% macro placed(items, lineage, levels) %}
WITH named AS (
    SELECT code, {{ db.plain("item") }} AS item FROM {{ items }}
),

filed AS (
    SELECT DISTINCT code, category, {{ "name" if levels and levels | length == 1 else "category" }} AS label
    FROM named
    JOIN {{ lineage }} USING (item)
    {% if levels and levels != (0,) %}
    WHERE level IN ({{ levels | join(", ") }})
    {% endif %}
)

SELECT code, false AS is_category, item AS name, item AS label, code NOT IN (SELECT code FROM filed) AS is_lacking
FROM named
{{ "WHERE is_lacking" if levels and 0 not in levels }}
{% if levels != (0,) %}
UNION ALL
SELECT code, true, category, label, false FROM filed
{% endif %}
{% endmacro %}

{# The items that have no category. In: placed. Out: total, examples. #}
{% macro lacking(placed) %}
SELECT count(*) AS total, min(name, 5) AS examples FROM {{ placed }} WHERE is_lacking
{% endmacro %}

{# Numbers the nodes by their labels. An item with a category's label is told apart.
   In: placed. Out: id, item, is_category, name. #}
{% macro nodes(placed) %}
WITH labelled AS (
    SELECT DISTINCT
        CASE
            WHEN NOT is_category AND label IN (SELECT label FROM {{ placed }} WHERE is_category)
                THEN 'item=' || label
            ELSE label
        END AS item,
        is_category,
        name
    FROM {{ placed }}
)

SELECT CAST(row_number() OVER (ORDER BY encode(item), is_category) AS INTEGER) AS id, * FROM labelled
{% endmacro %}

{# The categories above each node, mined or not. In: nodes, lineage, above. Out: id, category. #}
{% macro ancestry(nodes, lineage, above) %}
SELECT nodes.id, lineage.category
FROM {{ nodes }} AS nodes
JOIN {{ lineage }} AS lineage ON lineage.item = nodes.name AND NOT nodes.is_category
UNION
SELECT nodes.id, above.ancestor
FROM {{ nodes }} AS nodes
JOIN {{ above }} AS above ON above.category = nodes.name AND nodes.is_category
{% endmacro %}

{# The pairs of a node and a category above it that is mined too. In: nodes, ancestry. Out: node, ancestor. #}
{% macro above(nodes, ancestry) %}
SELECT ancestry.id AS node, nodes.id AS ancestor
FROM {{ ancestry }} AS ancestry
JOIN {{ nodes }} AS nodes ON nodes.name = ancestry.category AND nodes.is_category
{% endmacro %}

{# The nodes that each item counts for. In: placed, nodes. Out: code, node. #}
{% macro paths(placed, nodes) %}
SELECT code, id AS node FROM {{ placed }} JOIN {{ nodes }} USING (is_category, name)
{% endmacro %}

{# What a selection may call each node. In: nodes, ancestry. Out: id, name. #}
{% macro names(nodes, ancestry) %}
SELECT id, item AS name FROM {{ nodes }}
UNION
SELECT id, name FROM {{ nodes }} WHERE is_category
UNION
SELECT id, category FROM {{ ancestry }}
{% endmacro %}

{# The nodes that are items. In: nodes. Out: id, name. #}
{% macro items(nodes) %}SELECT id, name FROM {{ nodes }} WHERE NOT is_category{% endmacro %}

{# Gives items the numbers of their categories.
   In: labels, every_item (the labels that were placed), placed. Out: the labels with categories. #}
{% macro categorised(labels, every_item, placed) %}
WITH filed AS (
    SELECT {{ db.plain("item") }} AS item_name, CAST(dense_rank() OVER (ORDER BY name) AS INTEGER) AS category
    FROM {{ placed }}
    JOIN {{ every_item }} USING (code)
    WHERE is_category
)

SELECT labels.*, coalesce(categories, []) AS categories
FROM {{ labels }} AS labels
LEFT JOIN (SELECT item_name, list_sort(list(DISTINCT category)) AS categories FROM filed GROUP BY item_name)
    ON item_name = {{ db.plain("labels.item") }}
{% endmacro %}

{# What a selection may call each item where no category is mined. In: labels, lineage. Out: id, name. #}
{% macro item_names(labels, lineage) %}
WITH own AS (
    SELECT id, {{ db.plain("item") }} AS item FROM {{ labels }}
)

SELECT id, item AS name FROM own
UNION
SELECT id, category FROM own JOIN {{ lineage }} USING (item)
{% endmacro %}

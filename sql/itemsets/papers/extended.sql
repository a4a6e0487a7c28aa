{# Each closure with `added` of its extension items, 1 or 2. The matrix gives the count for 1.
   closures (items, path, extensions) -> (items, path, count if 1 is added) #}
WITH once AS (
    SELECT items, path, extensions, unnest(extensions) AS one
    FROM {{ closures }}
    {% if longest %}
    WHERE len(items) + {{ added }} <= {{ longest }}
    {% endif %}
),

extended AS (
    {% if added == 1 %}
    SELECT items, path, [one.item] AS added, one.count AS count FROM once
    {% else %}
    SELECT items, path, [one.item, other.item] AS added
    FROM (SELECT items, path, one, unnest(extensions) AS other FROM once)
    WHERE one.item < other.item
    {% endif %}
)

SELECT
    list_sort(items || added) AS items,
    list_sort(arg_min(path || added, len(path))) AS path
    {{- ", max(count) AS count" if added == 1 }}

FROM extended
GROUP BY 1

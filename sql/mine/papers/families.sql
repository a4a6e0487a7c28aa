{# Work on collections of itemsets between passes. A batch of candidates is (items, path). #}
{% from "mine/key.sql" import is_within, key_of, without %}

{# The first batch: every item. In: labels. Out: a batch. #}
{% macro singles(labels) %}SELECT [id] AS items, [id] AS path FROM {{ labels }}{% endmacro %}

{# How many unions `join` will try. In: level. Out: unions. #}
{% macro join_size(level) %}
SELECT CAST(coalesce(sum(siblings * (siblings - 1) // 2), 0) AS BIGINT) AS unions
FROM (SELECT count(*) AS siblings FROM {{ level }} GROUP BY items[:-2])
{% endmacro %}

{# Candidate generation: unites each two sets that differ only in their last item, and keeps the union if its
   other subsets are in the level too. Should two sets share a key, a needless candidate is counted, which
   changes no result.
   In: level, size (of its sets). Out: a batch. #}
{% macro join(level, size) %}
WITH level AS MATERIALIZED (
    SELECT
        items[:-2] AS stem,
        items[-1] AS last,
        {{ key_of("items") }} AS key,
        dense_rank() OVER (ORDER BY items[:-2]) AS family
    FROM {{ level }}
),

unions AS (
    {# Keys are made by XOR, so that adding an item is the same sum as taking it away. #}
    SELECT a.stem, a.last AS one, b.last AS other, {{ without("a.key", "b.last") }} AS key
    FROM level AS a
    JOIN level AS b ON b.family = a.family AND b.last > a.last
)

SELECT stem || [one, other] AS items, items AS path
FROM unions
{% for position in range(1, size) %}
{{ "WHERE" if loop.first else "    AND" }} {{ without("key", "stem[%d]" % position) }} IN (SELECT key FROM level)
{% endfor %}
{% endmacro %}

{# How many sets `extended` will list before it removes the repeats. In: closures, added, longest. Out: sets. #}
{% macro extended_size(closures, added, longest) %}
SELECT CAST(coalesce(sum(
    len(extensions){{ " * (len(extensions) - 1) // 2" if added == 2 }}
), 0) AS BIGINT) AS sets
FROM {{ closures }}
{% if longest %}
WHERE len(items) + {{ added }} <= {{ longest }}
{% endif %}
{% endmacro %}

{# Each closure with 1 or 2 of its extension items. For 1, the matrix has the count.
   In: closures (items, path, extensions), added, longest. Out: a batch, with count if 1 is added. #}
{% macro extended(closures, added, longest) %}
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
{% endmacro %}

{# The sets that lie in no set of `larger` with one item more or, if `same_count`, in none with their own count.
   Keys find the likely pairs, and the items confirm them.
   In: sets, larger, same_count. Out: items, count. #}
{% macro unabsorbed(sets, larger, same_count) %}
WITH parts AS MATERIALIZED (
    SELECT rowid AS id, {{ key_of("items") }} AS key, items, count FROM {{ sets }}
),

reduced AS (
    SELECT {{ without("key", "unnest(items)") }} AS key, items, count
    FROM (SELECT {{ key_of("items") }} AS key, items, count FROM {{ larger }})
),

absorbed AS (
    SELECT parts.id
    FROM reduced
    JOIN parts USING (key{{ ", count" if same_count }})
    WHERE len(reduced.items) > len(parts.items) AND {{ is_within("parts.items", "reduced.items") }}
)

SELECT items, count FROM parts ANTI JOIN absorbed USING (id)
{% endmacro %}

{# Several collections as one. In: parts, longest, overlapping. Out: items, count. #}
{% macro gather(parts, longest, overlapping) %}
SELECT {{ "DISTINCT " if overlapping }}items, count
FROM (
    SELECT []::INTEGER[] AS items, 0::BIGINT AS count WHERE false
    {% for part in parts %}
    UNION ALL
    SELECT items, count FROM {{ part }}
    {% endfor %}
)
{% if longest %}
WHERE len(items) <= {{ longest }}
{% endif %}
{% endmacro %}

{# Candidate generation: unites each two sets that differ only in their last item, and keeps the
   union if its other subsets are in the level too. Should two sets share a key, a needless
   candidate is counted, which changes no result. level (items), of one size -> (items, path) #}
{% from "itemsets/key.sql" import key_of, without %}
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

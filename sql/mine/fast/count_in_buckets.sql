{# Like count_in_lists.sql, for siblings whose pairs would not fit an array. A node counts its partners in
   buckets (Park, Chen and Yu, 1995): the first for itself, the second half for one of the commonest nodes each,
   and the rest shared. Only a frequent shared bucket is counted again.
   In: level, stripe, buckets, min_count. Out: node, partner, count. #}
{% from "mine/fast/pairs.sql" import in_baskets, total %}
{% set half = buckets // 2 %}
{% set common = level.nodes - half %}
{% set base, shared_bucket = db.bounded("(CAST(node AS BIGINT) - %d) * %d" % (stripe.start, buckets), stripe | length * buckets), "(1 + partner %% %d)" % (half - 1) %}
{% set bucket = "CASE WHEN partner >= %d THEN partner - %d WHEN partner = node THEN 0 ELSE %s END" % (common, common - half, shared_bucket) %}
WITH counted AS (
    SELECT base + {{ db.bounded(bucket, buckets) }} AS cell, {{ total(level) }} AS count
    FROM {{ in_baskets(level, stripe, base) }}
    GROUP BY 1
    HAVING {{ total(level) }} >= {{ min_count }}
    {# This keeps the tests below from being made on every pair. #}
    OFFSET 0
),

frequent AS (
    SELECT *, CAST({{ stripe.start }} + {{ db.divide("cell", buckets) }} AS INTEGER) AS node, CAST(cell % {{ buckets }} AS INTEGER) AS bucket
    FROM counted
),

shared AS (
    SELECT cell, {{ db.compact("node", level.nodes) }} AS node FROM frequent WHERE bucket BETWEEN 1 AND {{ half - 1 }}
)

SELECT node, CASE WHEN bucket = 0 THEN node ELSE bucket + {{ common - half }} END AS partner, count
FROM frequent
WHERE bucket NOT BETWEEN 1 AND {{ half - 1 }}

UNION ALL

SELECT node, partner, {{ total(level) }}
FROM {{ in_baskets(level, stripe, base, "node IN (SELECT node FROM %s AS shared)" % db.small("shared")) }}
WHERE node < partner AND partner < {{ common }} AND base + {{ shared_bucket }} IN (SELECT cell FROM {{ db.small("shared") }} AS shared)
GROUP BY node, partner
HAVING {{ total(level) }} >= {{ min_count }}

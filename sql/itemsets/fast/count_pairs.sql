{# Counts every member (paired with itself) and every pair of members, in all problems at once.
   baskets (members, weight?) -> (member, partner, count), the frequent ones #}
{% from "itemsets/fast/pair_key.sql" import pair_key %}
{% set weight = ", weight" if weighted else "" %}
{% set key = pair_key("member", "partner", members, width) %}
WITH firsts AS (
    SELECT {{ db.explode("members") }} AS member, members{{ weight }} FROM {{ db.numbered(baskets) }} AS baskets
),

pairs AS (
    SELECT member, {{ "member" if singles_only else db.explode("members") }} AS partner{{ weight }}
    FROM firsts
),

counted AS (
    SELECT
        {{ db.bounded(key, members * width) if 20 * baskets.rows > members * width else key }} AS pair,
        CAST({{ "sum(weight)" if weighted else "count(*)" }} AS BIGINT) AS count
    FROM pairs
    WHERE member <= partner
    GROUP BY 1
)

SELECT
    CAST({{ db.divide("pair", width) }} AS INTEGER) AS member,
    CAST({{ db.divide("pair", width) }} + pair % {{ width }} AS INTEGER) AS partner,
    count
FROM counted
WHERE count >= {{ min_count }}

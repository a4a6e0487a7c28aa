{# Counts every member (paired with itself) and every pair of members, in all problems at once.
   A problem's members are consecutive, so the gap between two is less than `width`.
   baskets (members, weight?), spans -> (member, partner, count), the frequent ones #}
{% set weight = ", weight" if weighted else "" %}
{% set pairs_in_basket = 32 %}{# about; an array with more slots than pairs does not pay #}
{% set by_gap = members > width %}
WITH firsts AS (
    {% for span in spans %}
    SELECT {{ db.explode("members") }} AS member, members{{ weight }}
    FROM {{ db.numbered(baskets, span) }} AS baskets
    {{ "UNION ALL" if not loop.last }}
    {% endfor %}
),

pairs AS (
    SELECT member, {{ "member" if singles_only else db.explode("members") }} AS partner{{ weight }}
    FROM (SELECT {{ db.bounded("member", members) }} AS member, members{{ weight }} FROM firsts) AS own
),

counted AS (
    SELECT
        member,
        {{ db.bounded("partner - member" if by_gap else "partner", width) }} AS other,
        CAST({{ "sum(weight)" if weighted else "count(*)" }} AS BIGINT) AS count
    FROM pairs
    WHERE member <= partner
    GROUP BY 1, 2 {{ db.dense_groups(pairs_in_basket * baskets.rows) }}
)

SELECT
    CAST(member AS INTEGER) AS member,
    CAST(other AS INTEGER){{ " + member" if by_gap }} AS partner,
    count
FROM counted
WHERE count >= {{ min_count }}

{# Decides one item for every itemset of every problem at once.
   state, slots (problem, position, partners) or none -> the rows to add to state #}
{% set bit = "CAST(%d AS BIGINT)" % 2 ** position %}
WITH bucket AS (
    SELECT
        problem,
        chosen,
        perfect,
        rest - {{ bit }} AS rest,
        {{ "bit_and(skipped)" if closing else "CAST(0 AS BIGINT)" }} AS skipped,
        CAST(sum(weight) AS BIGINT) AS weight
    FROM {{ state }}
    WHERE (rest & {{ 2 ** (position + 1) - 1 }}) = {{ bit }}
    GROUP BY problem, chosen, perfect, rest
),

extended AS (
    SELECT
        problem,
        chosen,
        perfect,
        bit_and(rest) AS common,
        {% if kind == "maximal" %}
        {# One heavy row that holds every open item is the only maximal set down this branch. #}
        CASE WHEN max(rest) = bit_or(rest) AND {{ db.max_by("weight", "rest") }} >= {{ min_count }}
            THEN max(rest) END AS whole,
        {{ db.max_by("weight", "rest") }} AS whole_count,
        {% endif %}
        CAST(sum(weight) AS BIGINT) AS count
    FROM bucket
    GROUP BY problem, chosen, perfect
    {# If all its baskets hold a skipped item, the closure was reached through that item. #}
    HAVING sum(weight) >= {{ min_count }}{{ " AND bit_and(skipped) = 0" if closing }}
),

growing AS (
    SELECT
        extended.problem,
        extended.chosen,
        extended.common,
        (~extended.common){{ " & slots.partners" if slots }} AS undecided
    FROM extended
    {% if slots %}
    JOIN {{ slots }} AS slots ON slots.problem = extended.problem AND slots.position = {{ position }}
    {% endif %}
    {% if kind == "maximal" %}
    WHERE extended.whole IS NULL
    {% elif room is not none %}
    WHERE {{ db.popcount("extended.chosen") }} + 1 < {{ room }}
    {% endif %}
)

{# Without the item #}
SELECT problem, chosen, perfect, rest, {{ "skipped | " ~ bit if closing else "skipped" }}, weight
FROM bucket
WHERE rest <> 0

UNION ALL

{# With the item #}
SELECT
    bucket.problem,
    bucket.chosen | {{ bit }},
    bucket.perfect | growing.common,
    bucket.rest & growing.undecided,
    bucket.skipped,
    bucket.weight
FROM bucket
JOIN growing ON growing.problem = bucket.problem AND growing.chosen = bucket.chosen
{# A row with nothing left to decide adds to no later count. #}
WHERE (bucket.rest & growing.undecided) <> 0

UNION ALL

{# The results #}
{% if kind == "maximal" %}
SELECT
    problem, chosen | {{ bit }}, perfect | coalesce(whole, common), 0, 0,
    CASE WHEN whole IS NULL THEN count ELSE whole_count END
{% else %}
SELECT problem, chosen | {{ bit }}, perfect | common, 0, 0, count
{% endif %}
FROM extended

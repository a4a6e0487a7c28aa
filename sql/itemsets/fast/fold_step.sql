{# Decides one item for every itemset of every problem at once.
   state, slots (problem, position, partners, min_count) or none -> the rows to add to state #}
{% set bit = "CAST(%d AS BIGINT)" % 2 ** position %}
{% set least_count = "slots.min_count" if slots else min_count %}
{% set problem, itemset = ("problem", "problem, chosen") if slots else ("0 AS problem", "chosen") %}
WITH bucket AS (
    SELECT
        {{ problem }},
        chosen,
        perfect,
        rest - {{ bit }} AS rest,
        {{ "bit_and(skipped)" if closing else "CAST(0 AS BIGINT)" }} AS skipped,
        CAST(sum(weight) AS BIGINT) AS weight
    FROM {{ state }}
    WHERE (rest & {{ 2 ** (position + 1) - 1 }}) = {{ bit }}
    GROUP BY {{ itemset }}, perfect, rest
),

counted AS (
    SELECT
        {{ problem }},
        chosen,
        perfect,
        bit_and(rest) AS common,
        {% if kind == "maximal" %}
        bit_or(rest) AS whole,
        CASE WHEN max(rest) = bit_or(rest) THEN {{ db.max_by("weight", "rest") }} ELSE 0 END AS whole_count,
        {% endif %}
        CAST(sum(weight) AS BIGINT) AS count
    FROM bucket
    GROUP BY {{ itemset }}, perfect
    {% if closing %}
    {# If all its baskets hold a skipped item, the closure was reached through that item. #}
    HAVING bit_and(skipped) = 0
    {% endif %}
),

extended AS (
    SELECT
        counted.*,
        {% if kind == "maximal" %}
        {# If all open items are frequent together, that is the only maximal set down here. #}
        whole_count < {{ least_count }} AS grows,
        {% else %}
        {{ "TRUE" if room is none else "%s + 1 < %d" % (db.popcount("chosen"), room) }} AS grows,
        {% endif %}
        (~common){{ " & slots.partners" if slots }} AS undecided
    FROM counted
    {% if slots %}
    JOIN {{ slots }} AS slots ON slots.problem = counted.problem AND slots.position = {{ position }}
    {% endif %}
    WHERE count >= {{ least_count }}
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
    bucket.perfect | extended.common,
    bucket.rest & extended.undecided,
    bucket.skipped,
    bucket.weight
FROM bucket
JOIN extended USING ({{ itemset }})
{# A row with nothing left to decide adds to no later count. #}
WHERE extended.grows AND (bucket.rest & extended.undecided) <> 0

UNION ALL

{# The results #}
{% if kind == "maximal" %}
SELECT
    problem, chosen | {{ bit }}, perfect | CASE WHEN grows THEN common ELSE whole END, 0, 0,
    CASE WHEN grows THEN count ELSE whole_count END
{% else %}
SELECT problem, chosen | {{ bit }}, perfect | common, 0, 0, count
{% endif %}
FROM extended

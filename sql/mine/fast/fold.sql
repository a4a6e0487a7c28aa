{# The fold. Each round decides the lowest open item, `turn`, for every itemset of every problem. It is the
   lowest bit of `rest` in each row that has it. Results are final, and so are all rows once more than `most` are
   open: the query then stops and hands them back. Weights are floats meanwhile: those add quicker, and are exact
   far beyond the limit on baskets.
   In: state, several (problems), min_count, thresholds (problem, min_count; or none),
   rivals (of folding.sql; or none), kind, closing, room, most.
   Out: a state, of the results and the open rows. Portable. #}
{% set zero = "CAST(0 AS BIGINT)" %}
{% set least_count = "thresholds.min_count" if thresholds else min_count %}
{% set itemset = "problem, chosen" if several else "chosen" %}
{% set grown = itemset ~ (" | common" if closing else " | turn") %}
{% set grown_marks = "marks" if closing else "marks | (common - turn)" %}
WITH RECURSIVE rounds (is_final, {{ itemset }}, marks, rest, weight) AS (
    SELECT FALSE, {{ itemset }}, marks, rest, CAST(weight AS DOUBLE PRECISION) FROM {{ state }}

    UNION ALL (
    WITH open_rows AS NOT MATERIALIZED (
        SELECT * FROM rounds WHERE NOT is_final
    ),

    next AS (
        SELECT CASE WHEN count(*) > {{ most }} THEN 0 ELSE bit_or(rest) & (-bit_or(rest)) END AS turn
        FROM open_rows
    ),

    bucket AS (
        SELECT {{ itemset }}, rest, rest & (-rest) AS turn, bit_and(marks) AS marks, sum(weight) AS weight
        FROM open_rows, next
        WHERE (rest & turn) <> 0
        GROUP BY {{ itemset }}, rest
    ),

    counted AS (
        SELECT
            {{ itemset }},
            bit_and(rest) AS common,
            bit_and(rest) & (-bit_and(rest)) AS turn,
            bit_and(marks) AS marks,
            {% if kind == "maximal" %}
            bit_or(rest) AS whole,
            CASE WHEN max(rest) = bit_or(rest) THEN {{ db.max_by("weight", "rest") }} ELSE 0 END AS whole_count,
            {% endif %}
            sum(weight) AS count
        FROM bucket
        GROUP BY {{ itemset }}
        {% if closing %}
        {# If all its baskets hold an item that was passed over, the closure was reached through that. #}
        HAVING bit_and(marks) = 0
        {% endif %}
    ),

    {% if rivals %}
    apart AS (
        SELECT {{ itemset }}, turn, marks, count, rivals, common & absorbed AS common
        FROM counted
        JOIN {{ rivals }} AS slots USING ({{ "problem, " if several }}turn)
    ),

    {% endif %}
    extended AS (
        SELECT
            counted.*,
            {% if kind == "maximal" %}
            {# If all open items are frequent together, that is the only maximal set down here. #}
            whole_count < {{ least_count }} AS grows,
            {% else %}
            {{ "TRUE" if room is none else "%s + 1 < %d" % (db.popcount("chosen"), room) }} AS grows,
            {% endif %}
            ~{{ "(common | rivals)" if rivals else "common" }} AS undecided
        FROM {{ "apart AS " if rivals }}counted
        {% if thresholds %}
        JOIN {{ thresholds }} AS thresholds USING (problem)
        {% endif %}
        WHERE count >= {{ least_count }}
    )

    {# Rows that lack the item #}
    SELECT turn = 0, {{ itemset }}, marks, rest, weight
    FROM open_rows, next
    WHERE (rest & turn) = 0

    UNION ALL

    {# Rows that have it, passing it over #}
    SELECT FALSE, {{ itemset }}, marks{{ " | turn" if closing }}, rest - turn, weight
    FROM bucket
    WHERE rest <> turn

    UNION ALL

    {# The same rows, choosing it. One with nothing left to decide adds to no later count. #}
    SELECT FALSE, {{ grown }}, {{ grown_marks }}, rest & undecided, weight
    FROM bucket
    JOIN (SELECT {{ itemset }}, common, undecided FROM extended WHERE grows) AS growing USING ({{ itemset }})
    WHERE (rest & undecided) <> 0

    UNION ALL

    {# The results #}
    {% if kind == "maximal" %}
    SELECT
        TRUE, {{ itemset }} | CASE WHEN grows THEN common ELSE whole END, marks, {{ zero }},
        CASE WHEN grows THEN count ELSE whole_count END
    {% else %}
    SELECT TRUE, {{ grown }}, {{ grown_marks }}, {{ zero }}, count
    {% endif %}
    FROM extended
    )
)

SELECT {{ "0 AS problem, " if not several }}{{ itemset }}, marks, rest, CAST(weight AS BIGINT) AS weight
FROM rounds
WHERE is_final

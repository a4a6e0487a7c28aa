{# Projects the problems whose slots are all among the commonest items. A basket's `head` has a bit for each of
   those, so no pair is walked.
   In: baskets (members, head), weighted, nodes, slots (parent, position).
   Out: problem, members, weight. Portable. #}
WITH problems AS (
    SELECT {{ db.compact("parent", nodes) }} AS problem, bit_or({{ db.bit("position") }}) AS wanted
    FROM {{ slots }}
    GROUP BY parent
)

SELECT problem, members, {{ db.total("weight") if weighted else "count(*)" }} AS weight
FROM (
    SELECT problem, head & wanted AS members{{ ", weight" if weighted }}
    FROM (SELECT {{ db.explode("members") }} AS problem, head{{ ", weight" if weighted }} FROM {{ baskets }}) AS lines
    JOIN {{ db.small("problems") }} AS problems USING (problem)
) AS projected
WHERE members <> 0
GROUP BY problem, members

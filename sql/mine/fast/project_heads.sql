{# Projects the problems whose slots are all among the commonest items. A basket's `head` has a bit for each of
   those, so no pair is walked.
   In: level (a `ListLevel`), slots (parent, position). Out: problem, members, weight. Portable. #}
WITH problems AS (
    SELECT {{ db.compact("parent", level.nodes) }} AS problem, bit_or({{ db.bit("position") }}) AS wanted
    FROM {{ slots }}
    GROUP BY parent
)

SELECT problem, members, {{ db.total("weight") if level.lists.weighted else "count(*)" }} AS weight
FROM (
    SELECT problem, head & wanted AS members{{ ", weight" if level.lists.weighted }}
    FROM (SELECT {{ db.explode("members") }} AS problem, head{{ ", weight" if level.lists.weighted }} FROM {{ level.table }}) AS lines
    JOIN {{ db.small("problems") }} AS problems USING (problem)
) AS projected
WHERE members <> 0
GROUP BY problem, members

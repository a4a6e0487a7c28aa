{# Sets in the form that miners give. In: sets (codes, closure), closed, codes. Out: items, count. #}
{% from "bases/graph/lists.sql" import as_ids %}
SELECT {{ as_ids("counted.codes", codes) }} AS items, count
FROM (
    SELECT sets.codes, closed.count
    FROM {{ sets }} AS sets
    JOIN {{ closed }} AS closed ON closed.id = sets.closure
    WHERE len(sets.codes) > 0
    OFFSET 0
) AS counted

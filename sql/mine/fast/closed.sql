{# The closed sets. A cube's largest set is closed, unless an item that the search passed over is in all its
   baskets. Adding the last such item, with its twins, gives the largest set of another cube, which took them in
   one of its steps.
   In: cubes. Out: items, count. #}
{% from "mine/key.sql" import is_within, key_of %}
WITH keyed AS MATERIALIZED (
    SELECT rowid AS id, xor({{ key_of("chosen") }}, {{ key_of("perfect") }}) AS key, count, steps FROM {{ cubes }}
),

matches AS MATERIALIZED (
    SELECT part.id AS part, reduced.id AS whole
    FROM (SELECT id, xor(key, unnest(steps)) AS key, count FROM keyed) AS reduced
    JOIN {{ db.small("(SELECT id, key, count FROM keyed)") }} AS part USING (key, count)
),

compared AS (
    SELECT part AS id, parts.chosen || parts.perfect AS smaller, wholes.chosen || wholes.perfect AS larger
    FROM matches
    JOIN {{ cubes }} AS parts ON parts.rowid = matches.part
    JOIN {{ cubes }} AS wholes ON wholes.rowid = matches.whole
    OFFSET 0
),

absorbed AS (
    SELECT id FROM compared WHERE len(larger) > len(smaller) AND {{ is_within("smaller", "larger") }}
)

SELECT list_sort(chosen || perfect) AS items, count FROM {{ cubes }} ANTI JOIN absorbed ON absorbed.id = rowid

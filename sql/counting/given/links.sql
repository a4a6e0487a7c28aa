{# Pairs the rules' items or groups with those of the baskets.
   ours (id, column), theirs (code, column) -> (code, id) #}
{% from "counting/given/same.sql" import same %}
SELECT DISTINCT theirs.code, ours.id
FROM {{ ours }} AS ours
JOIN {{ theirs }} AS theirs ON {{ same("ours." ~ column, "theirs." ~ column, as_text) }}

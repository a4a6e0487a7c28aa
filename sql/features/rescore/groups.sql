{# Pairs the groups of the baskets with those of the rules.
   In: scopes (id, group_value), equal (word, code), known (code, group_value). Out: code, id. #}
SELECT equal.code, scopes.id
FROM {{ scopes }} AS scopes
JOIN {{ equal }} AS equal ON equal.word = {{ db.plain("scopes.group_value") }}
UNION ALL
SELECT known.code, scopes.id
FROM {{ scopes }} AS scopes
JOIN {{ known }} AS known ON known.group_value IS NULL AND scopes.group_value IS NULL

{# Pairs the groups of the baskets with those of the rules.
   In: scopes (id, segment), equal (word, code), known (code, segment). Out: code, id. #}
{% from "lookup/word.sql" import word %}
SELECT equal.code, scopes.id
FROM {{ scopes }} AS scopes
JOIN {{ equal }} AS equal ON equal.word = {{ word("scopes.segment") }}
UNION ALL
SELECT known.code, scopes.id
FROM {{ scopes }} AS scopes
JOIN {{ known }} AS known ON known.segment IS NULL AND scopes.segment IS NULL

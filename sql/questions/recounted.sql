{# rules, counted (items, count) -> rules #}
SELECT rules.* REPLACE (counted.count AS consequent_count)
FROM {{ rules }} AS rules
JOIN {{ counted }} AS counted ON counted.items = rules.consequent

{# The baskets set aside: those whose key has a low digest, which is the same on every engine.
   lines, seed, below (hexadecimal digits) -> (basket) #}
SELECT basket
FROM (SELECT DISTINCT basket FROM {{ lines }}) AS baskets
WHERE md5(concat('{{ seed }}:', basket)) < '{{ below }}'

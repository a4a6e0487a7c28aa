{# The lattice's closed sets with their items as text.
   In: nodes.  Out: id, items, count, support. #}
SELECT id, CAST(items AS VARCHAR[]) AS items, count, support FROM {{ nodes }} ORDER BY id

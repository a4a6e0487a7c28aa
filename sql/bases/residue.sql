{# The closed sets that are at neither end of any rule of a basis.
   rules (source, target), closed -> (items, count) #}
SELECT items, count
FROM {{ closed }}
ANTI JOIN (SELECT unnest([source, target]) AS id FROM {{ rules }}) USING (id)
WHERE size > 0

{# The closed sets at neither end of any rule of a basis. In: rules (source, target), closed. Out: items, count. #}
SELECT items, count
FROM {{ closed }}
ANTI JOIN (SELECT unnest([source, target]) AS id FROM {{ rules }}) USING (id)
WHERE size > 0

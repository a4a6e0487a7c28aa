{# placed, nodes -> (code, node) #}
SELECT code, id AS node FROM {{ placed }} JOIN {{ nodes }} USING (is_category, name)

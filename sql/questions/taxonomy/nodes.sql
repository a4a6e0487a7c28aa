{# Numbers the things to mine by their labels. An item with a category's label is told apart.
   placed -> (id, item, is_category, name) #}
WITH labelled AS (
    SELECT DISTINCT
        CASE
            WHEN NOT is_category AND label IN (SELECT label FROM {{ placed }} WHERE is_category)
                THEN 'item=' || label
            ELSE label
        END AS item,
        is_category,
        name
    FROM {{ placed }}
)

SELECT CAST(row_number() OVER (ORDER BY encode(item), is_category) AS INTEGER) AS id, * FROM labelled

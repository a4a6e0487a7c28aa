{# Some of the rows. What fails among them fails in the table. rows -> (c0, c1, ...) #}
SELECT * FROM {{ rows }} LIMIT {{ size }}

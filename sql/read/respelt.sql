{# Whether one number is written in two ways, as 1.5 and 1.50. Codes such as 007 are no numbers.
   In: tables (each with cell), decimal_comma. Out: found. #}
{% import "read/text.sql" as spelling %}
WITH numbers AS (
    SELECT
        cell,
        coalesce({{ spelling.real("cell") }}, {{ spelling.decimal_comma("cell", decimal_comma) }}) AS number
    FROM (SELECT cell FROM {{ tables | join(" UNION SELECT cell FROM ") }})
    WHERE NOT {{ spelling.is_code("cell") }}
)

SELECT count(number) > count(DISTINCT number) AS found FROM numbers

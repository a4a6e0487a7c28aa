{# For each group of rows that agree on a determinant, all the columns on which they agree. These
   are closed sets of columns: they determine no other. A set of columns is a mask.
   In: rows, columns, masks, always (the columns in every mask), sometimes (those in some).
   Out: agreement. Portable. #}
SELECT DISTINCT agreement
FROM (
    SELECT
        determinants.mask
        {% for column in columns if column not in always %}
        | (CASE WHEN min(c{{ column }}) = max(c{{ column }}) THEN {{ 2 ** column }} ELSE 0 END)
        {% endfor %}
        AS agreement
    FROM {{ rows }} AS cells
    CROSS JOIN (
        SELECT CAST(mask AS BIGINT) AS mask FROM (VALUES ({{ masks | join("), (") }})) AS listed (mask)
    ) AS determinants
    GROUP BY
        {% for column in always %}
        c{{ column }},
        {% endfor %}
        {% for column in sometimes %}
        CASE WHEN (determinants.mask & {{ 2 ** column }}) <> 0 THEN c{{ column }} ELSE 0 END,
        {% endfor %}
        determinants.mask
    HAVING count(*) > 1
) AS agreeing

{# The rows that agree with another on these columns. No other row can break a dependency whose
   determinant includes them.
   In: rows, columns. Out: rows. Portable. #}
SELECT cells.*
FROM {{ rows }} AS cells
JOIN (
    SELECT c{{ columns | join(", c") }} FROM {{ rows }} GROUP BY c{{ columns | join(", c") }} HAVING sum(weight) > 1
) AS shared
{% for column in columns %}
    {{ "ON" if loop.first else "AND" }} shared.c{{ column }} = cells.c{{ column }}
{% endfor %}

{# Numbers the items that can be frequent, rarest first.
   catalogue, thresholds (item, min_count) or none -> (code, item, lines, min_count) #}
SELECT CAST(row_number() OVER (ORDER BY lines, item) - 1 AS INTEGER) AS code, item, lines, min_count
{% if thresholds %}
FROM {{ catalogue }} AS catalogue
JOIN {{ thresholds }} AS thresholds USING (item)
{% else %}
FROM (SELECT item, lines, CAST({{ min_count }} AS BIGINT) AS min_count FROM {{ catalogue }}) AS catalogue
{% endif %}
WHERE lines >= min_count

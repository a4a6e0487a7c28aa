{# An ARFF file as a table. In: rows (places, words), columns (name -> its zero).
   Out: the named columns, as text. #}
SELECT
{% for name, zero in columns.items() %}
    nullif(CASE
        WHEN places IS NULL THEN words[{{ loop.index }}]
        WHEN {{ loop.index0 }} IN places THEN words[list_position(places, {{ loop.index0 }})]
        ELSE {{ zero }}
    END, '') AS {{ name }},
{% endfor %}
FROM (SELECT places, words FROM {{ rows }})

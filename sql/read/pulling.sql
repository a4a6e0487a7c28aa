{# What `pull=True` asks. Any database may get these, so they keep to standard SQL, and an alias of
   a table has no AS. #}

{# The rows that travel. In: source, columns (each with alias and sql), where. Out: the aliases. Portable. #}
{% macro rows(source, columns, where) %}
SELECT
{% for column in columns %}
    {{ column.sql }} AS {{ column.alias }}{{ "," if not loop.last }}
{% endfor %}
FROM {{ source }} source
{% if where %}
WHERE (
    {{ where }}
)
{% endif %}
{% endmacro %}

{# Which of some texts a column's collation holds equal to the first, as a bit for each. A union
   takes the collation of the column.
   In: source, term, texts. Out: bits. Portable. #}
{% macro equal(source, term, texts) %}
SELECT sum(weight) AS bits
FROM (
    SELECT {{ term }} AS spelling, 0 AS weight FROM {{ source }} source WHERE 1 = 0
{% for text in texts %}
    UNION ALL SELECT '{{ text }}', {{ 2 ** loop.index0 }}
{% endfor %}
) trials
GROUP BY spelling
HAVING min(weight) = 1
{% endmacro %}

{# Counts rows and values. In: rows, terms. Out: total, and a count for each term. Portable. #}
{% macro distinct(rows, terms) %}
SELECT count(*) AS total{% for term in terms %}, count(DISTINCT {{ term }}) AS n{{ loop.index }}{% endfor %}

FROM {{ rows }} counted
{% endmacro %}

{# The rows, with a number that equal values share.
   In: select, columns, merged (some of them). Out: the columns, and a rank for each merged one. Portable. #}
{% macro ranked(select, columns, merged) %}
SELECT
    {{ columns | join(", ") }}
{% for name in merged %}
    , dense_rank() OVER (ORDER BY {{ name }}) AS {{ name }}_rank
{% endfor %}
FROM (
{{ select }}
) pulled
{% endmacro %}

{# The ranked rows, with one spelling for the values of a rank.
   In: rows, columns, merged. Out: the columns. #}
{% macro respelt(rows, columns, merged) %}
SELECT
{% for name in columns %}
    {{ name ~ "_spellings.spelling" if name in merged else name }} AS {{ name }}{{ "," if not loop.last }}
{% endfor %}
FROM {{ rows }}
{% for name in merged %}
JOIN (
    SELECT {{ name }}_rank, min({{ name }}) AS spelling FROM {{ rows }} GROUP BY ALL
) AS {{ name }}_spellings USING ({{ name }}_rank)
{% endfor %}
{% endmacro %}

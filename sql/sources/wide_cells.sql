{# A row for each filled cell; a NULL position stands for none. The engines cannot explode
   two arrays in step, so a cell travels as one text: five digits for its column, then its value.
   In: table, carried, texts (the cells), flags (whether cells say yes or no), yes and no (words),
   decimal_comma (for files).
   Out: basket, position, cell, number (the cell, if it is one) and the carried columns. #}
{% import "sources/dialects/" ~ dialect ~ ".sql" as spelling %}
{% set rest %}{% for name in carried %}, {{ name }}{% endfor %}{% endset %}
{% set whole = "[0-9]{1,99}" if flags else "(0|[1-9][0-9]{0,99})" %}
{% set number = "^[-+]?(" ~ whole ~ "([.][0-9]*)?|[.][0-9]+)([eE][-+]?[0-9]{1,2})?$" %}
{# The commonest ways to say no are dropped before they become rows. #}
{% set filled = "lower(x) NOT IN ('', '0', 'false', 'no')" if flags else "x <> ''" %}
WITH packed AS (
    SELECT basket, {{ spelling.pack_numbered(texts, filled) }} AS cells{{ rest }} FROM {{ table }}
),

exploded AS (
    SELECT basket, {{ spelling.each("cells") }} AS coded{{ rest }} FROM packed
),

parted AS (
    SELECT basket, CAST(substr(coded, 1, 5) AS INTEGER) AS position, substr(coded, 6) AS cell{{ rest }}
    FROM exploded
),

worded AS (
{% if flags %}
    SELECT
        basket,
        CASE WHEN lower(trim(cell)) NOT IN ({{ no }}) THEN position END AS position,
        CASE WHEN lower(trim(cell)) IN ({{ yes }}) THEN '1' ELSE trim(cell) END AS cell{{ rest }}
    FROM parted
{% else %}
    SELECT * FROM parted
{% endif %}
)

SELECT
    basket, position, cell,
    CASE
        WHEN cell = '1' THEN 1
        WHEN {{ spelling.matches("cell", number) }} THEN {{ spelling.double("cell") }}
        {% if decimal_comma %}
        ELSE {{ spelling.decimal_comma("cell", true) }}
        {% endif %}
    END AS number{{ rest }}
FROM worded

{# A row for each filled cell, and one of NULLs for a row with none. The engines cannot explode
   two arrays in step, so a cell travels as one text: five digits for its column, then its value.
   In: table, carried, coded (those texts), zero_padded (whether 007 is a number).
   Out: basket, position, cell, number (the cell, if it is one) and the carried columns. #}
{% import "sources/dialects/" ~ dialect ~ ".sql" as spelling %}
{% set rest %}{% for name in carried %}, {{ name }}{% endfor %}{% endset %}
{% set whole = "[0-9]{1,99}" if zero_padded else "(0|[1-9][0-9]{0,99})" %}
{% set number = "^[-+]?(" ~ whole ~ "([.][0-9]*)?|[.][0-9]+)([eE][-+]?[0-9]{1,2})?$" %}
WITH packed AS (
    SELECT basket, {{ spelling.pack(coded) }} AS cells{{ rest }} FROM {{ table }}
),

exploded AS (
    SELECT basket, {{ spelling.each("cells") }} AS coded{{ rest }} FROM packed
),

parted AS (
    SELECT basket, CAST(substr(coded, 1, 5) AS INTEGER) AS position, substr(coded, 6) AS cell{{ rest }}
    FROM exploded
)

SELECT
    basket, position, cell,
    CASE
        WHEN cell = '1' THEN 1
        WHEN {{ spelling.matches("cell", number) }} THEN {{ spelling.double("cell") }}
    END AS number{{ rest }}
FROM parted

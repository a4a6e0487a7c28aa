{# A line for each item of a row, and one NULL for a row with none.
   In: table, carried (columns), each (the exploding expression), item (what to make of one),
   whole (a value of the row, for `item` to use).
   Out: basket, item and the carried columns. #}
{% set rest %}{% for name in carried %}, {{ name }}{% endfor %}{% endset %}
SELECT basket, {{ item }} AS item{{ rest }}
FROM (SELECT basket, {{ each }} AS item, {{ whole }} AS whole{{ rest }} FROM {{ table }}) AS exploded

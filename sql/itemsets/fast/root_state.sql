{# The fold's first state when all items fit one word. masks -> state #}
{% from "itemsets/fast/state.sql" import first_state %}
SELECT {{ first_state("0", "mask", "weight") }}
FROM {{ masks }}

{# The rows to value, only the top ones if `cut`. listing -> its rows with (whole), all their items #}
{% from "results/ranked.sql" import ranked %}
SELECT *, list_sort({{ listing.sides | join(" || ") }}) AS whole
FROM {{ "(%s)" % ranked(listing) if cut else listing.rows }}

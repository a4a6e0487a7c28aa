{# The rows of a listing in their order, and only the top ones of each group. #}
{% macro ranked(listing) %}
SELECT *
FROM {{ listing.rows }}
{% if listing.legend.group %}
{% if listing.top %}
QUALIFY row_number() OVER (PARTITION BY part ORDER BY {{ listing.order }}) <= {{ listing.top }}
{% endif %}
ORDER BY create_sort_key([segment], 'ASC NULLS LAST'), {{ listing.order }}
{% else %}
ORDER BY {{ listing.order }}
{% if listing.top %}
LIMIT {{ listing.top }}
{% endif %}
{% endif %}
{% endmacro %}

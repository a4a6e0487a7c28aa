{# A result as users get it. listing -> (the group?, the sides, the columns, the group's baskets?) #}
{% from "results/label.sql" import labelled %}
{% from "results/ranked.sql" import ranked %}
{% set legend = listing.legend %}
SELECT
    {% if legend.group %}
    listed.segment AS {{ listing.group_column }},
    {% endif %}
    {% for side in listing.sides %}
    {{ labelled("listed." ~ side, legend.labels) }} AS {{ side }},
    {% endfor %}
    {{ listing.columns | join(", ") }}{{ ", baskets" if legend.group }}
FROM (
{{ ranked(listing) }}
) AS listed

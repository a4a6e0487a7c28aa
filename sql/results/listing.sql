{# A result as users get it. listing -> (the group?, the sides, the columns, the group's baskets?, the sides' ids?) #}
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
    {% for side, name in listing.id_columns.items() %}
    , {{ labelled("listed." ~ side, legend.ids) }} AS {{ name }}
    {% endfor %}
FROM (
{{ ranked(listing) }}
) AS listed

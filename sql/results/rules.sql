{# Rules as users get them.
   rules (antecedent, consequent, count, antecedent_count, consequent_count), labels -> those,
   labelled, and (support, confidence, lift) #}
{% from "results/label.sql" import labelled %}
WITH measured AS (
    SELECT
        *,
        count / {{ baskets }} AS support,
        count / antecedent_count AS confidence,
        count::DOUBLE * {{ baskets }} / (antecedent_count::DOUBLE * consequent_count) AS lift
    FROM {{ rules }}
)

SELECT * REPLACE (
    {{ labelled("rules.antecedent", labels) }} AS antecedent,
    {{ labelled("rules.consequent", labels) }} AS consequent
)
FROM (
    FROM measured
    {% if min_lift %}
    WHERE lift >= {{ min_lift }}
    {% endif %}
    ORDER BY confidence DESC, lift DESC, count DESC, len(antecedent), antecedent, len(consequent), consequent
) AS rules

{# The antecedents of one length: those of rules, and the parts of longer ones that are no rule.
   ranked, longer (the level above) or none -> (id, family, items, strength, low, high) #}
{% from "measures/general/keys.sql" import keys, reduced %}
WITH rules AS MATERIALIZED (
    SELECT id, family, items, strength, {{ keys("items") }} FROM {{ ranked }} WHERE len(items) = {{ length }}
)
{% if longer %}
, gaps AS (
    SELECT family, low, high, min(whole) AS whole, arg_min(item, whole) AS absent
    FROM ({{ reduced(longer) }})
    ANTI JOIN rules USING (family, low, high)
    GROUP BY ALL
)
{% endif %}

FROM rules
{% if longer %}
UNION ALL
SELECT
    NULL,
    gaps.family,
    list_filter(longer.items, lambda item: item <> gaps.absent),
    NULL,
    gaps.low,
    gaps.high
FROM gaps
JOIN {{ longer }} AS longer ON longer.rowid = gaps.whole
{% endif %}

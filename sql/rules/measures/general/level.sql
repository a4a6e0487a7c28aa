{# The antecedents of one length: those of rules, and the parts of longer ones that are no rule.
   ranked, longer (the level above) or none, salt -> (id, family, items, strength, key) #}
{% from "mine/key.sql" import key_of %}
{% from "rules/measures/general/keys.sql" import reduced %}
WITH rules AS MATERIALIZED (
    SELECT id, family, list_sort(items) AS items, strength, {{ key_of("items", salt) }} AS key
    FROM {{ ranked }}
    WHERE len(items) = {{ length }}
)
{% if longer %}
, gaps AS (
    SELECT family, key, min(whole) AS whole, arg_min(item, whole) AS absent
    FROM ({{ reduced(longer, salt) }})
    ANTI JOIN rules USING (family, key)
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
    gaps.key
FROM gaps
JOIN {{ longer }} AS longer ON longer.rowid = gaps.whole
{% endif %}

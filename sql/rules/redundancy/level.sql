{# The antecedents of one length: those of rules, and the subsets of longer ones that are no rule's.
   In: ranked, longer (the level above, or none), length, salt. Out: id, family, items, strength, key. #}
{% from "mine/key.sql" import key_of %}
{% from "rules/redundancy/rivals.sql" import reduced %}
WITH rules AS MATERIALIZED (
    SELECT id, family, list_sort(items) AS items, strength, {{ key_of("items", salt) }} AS key
    FROM {{ ranked }}
    WHERE len(items) = {{ length }}
)

FROM rules
{% if longer %}
UNION ALL
SELECT NULL, gaps.family, list_filter(longer.items, lambda item: item <> gaps.absent), NULL, gaps.key
FROM (
    SELECT family, key, min(whole) AS whole, arg_min(item, whole) AS absent
    FROM ({{ reduced(longer, salt) }})
    ANTI JOIN rules USING (family, key)
    GROUP BY ALL
) AS gaps
JOIN {{ longer }} AS longer ON longer.rowid = gaps.whole
{% endif %}

{# The items of some rules, each once, with the word to look it up by: its id, if it comes with one.
   In: rules (position, the sides, their ids if `with_ids`). Out: item, item_id, word, is_id. #}
{% from "features/rescore/members.sql" import members %}
SELECT item, item_id, coalesce({{ db.plain("item_id") }}, {{ db.plain("item") }}) AS word, item_id IS NOT NULL AS is_id
FROM (
    SELECT DISTINCT item, item_id
    FROM ({{ members(rules, "antecedent", with_ids) }} UNION ALL {{ members(rules, "consequent", with_ids) }})
)

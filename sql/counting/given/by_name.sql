{# The same items, to be looked up by their names. In: named. Out: its columns. #}
{% from "lookup/word.sql" import word %}
SELECT item, item_id, {{ word("item") }} AS word, false AS is_id FROM {{ named }}

{# labels (id, item) -> (id, name) #}
{% from "lookup/word.sql" import word %}
SELECT id, {{ word("item") }} AS name FROM {{ labels }}

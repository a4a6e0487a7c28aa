{# What each item counts for: its categories at the chosen `levels`, and itself at level 0 or where
   it has none. A lone level needs no prefix.
   items (code, item), lineage -> (code, is_category, name, label, is_lacking) #}
{% from "lookup/word.sql" import word %}
WITH named AS (
    SELECT code, {{ word("item") }} AS item FROM {{ items }}
),

filed AS (
    SELECT DISTINCT code, category, {{ "name" if levels and levels | length == 1 else "category" }} AS label
    FROM named
    JOIN {{ lineage }} USING (item)
    {% if levels and levels != (0,) %}
    WHERE level IN ({{ levels | join(", ") }})
    {% endif %}
)

SELECT code, false AS is_category, item AS name, item AS label, code NOT IN (SELECT code FROM filed) AS is_lacking
FROM named
{{ "WHERE is_lacking" if levels and 0 not in levels }}
{% if levels != (0,) %}
UNION ALL
SELECT code, true, category, label, false FROM filed
{% endif %}

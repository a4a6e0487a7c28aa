{# The items that each word stands for. Where labels have replaced ids, a word may be a label, a name, a name
   with its id, or an id, and `taken` (see `lookup.Taken`) says which wins.
   In: words (word), equal (word, code: of `names`, if any), items (code, item), names (code, item_id, name,
   label; or none), taken.
   Out: word, code, label. #}
WITH items AS (
    SELECT code, {{ db.plain("item") }} AS label FROM {{ items }}
)
{% if names %}
, readings AS (
    SELECT word, label, true AS is_id, 0 AS place FROM {{ equal }} JOIN {{ names }} USING (code)
    UNION
    SELECT word, label, false, 1 FROM {{ words }} JOIN items ON label = word
    {% if taken == "id" %}
    WHERE label NOT IN (SELECT label FROM {{ names }})
    {% else %}
    UNION
    SELECT word, label, false, 2
    FROM {{ words }}
    JOIN (
        SELECT label, unnest([name, name || ' (' || {{ db.plain("item_id") }} || ')']) AS word FROM {{ names }}
    ) USING (word)
    {% endif %}
),

weighed AS (
    SELECT *, count(DISTINCT word) OVER (PARTITION BY is_id) AS uses FROM readings
)

SELECT word, code, label
FROM weighed
JOIN items USING (label)
QUALIFY rank() OVER (
    PARTITION BY word ORDER BY {{ {"id": "", "name": "is_id,", "either": "uses DESC, is_id,"}[taken] }} place
) = 1
{% else %}

SELECT word, code, label FROM {{ equal }} JOIN items USING (code)
{% endif %}

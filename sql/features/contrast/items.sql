{# Numbers the items of both sides in the order of their labels. An item may have two spellings, or
   a label with its id on one side only: the longest is shown. Two items may share a name between
   the sides, and then show their ids.
   In: named (item, item_id, word, is_id), equal (word, code), with_ids. Out: id, item, item_id, shown, shown_id. #}
WITH identified AS (
    SELECT
        item,
        item_id,
        CASE WHEN code IS NOT NULL AND is_id = {{ with_ids }} THEN (code, NULL, NULL) ELSE (NULL, word, is_id) END AS identity,
        first(item) OVER one AS label,
        first(item_id) OVER one AS shown_id
    FROM {{ named }}
    LEFT JOIN {{ equal }} USING (word)
    WINDOW one AS (PARTITION BY identity ORDER BY length(CAST(item AS VARCHAR)) DESC, item, item_id)
),

labelled AS (
    SELECT
        *,
        {% if with_ids %}
        CASE WHEN shown_id IS NOT NULL AND count(DISTINCT identity) OVER (PARTITION BY label) > 1
            THEN concat(label, ' (', shown_id, ')') ELSE label END AS shown
        {% else %}
        label AS shown
        {% endif %}
    FROM identified
)

SELECT CAST(dense_rank() OVER (ORDER BY shown, identity) AS INTEGER) AS id, item, item_id, shown, shown_id
FROM labelled

{# Numbers the items of both sides in the order of their labels. An item may have two spellings, or
   a label with its id on one side only: the longest is shown. Two items may share a name between
   the sides, and then show their ids.
   In: words, equal (word, code), with_ids. Out: id, item, item_id, unique_label, label_id. #}
WITH identified AS (
    SELECT
        item,
        item_id,
        CASE WHEN code IS NOT NULL AND is_id = {{ with_ids }} THEN (code, NULL, NULL) ELSE (NULL, word, is_id) END AS identity,
        first(item) OVER one AS label,
        first(item_id) OVER one AS label_id
    FROM {{ words }}
    LEFT JOIN {{ equal }} USING (word)
    WINDOW one AS (PARTITION BY identity ORDER BY length(CAST(item AS VARCHAR)) DESC, item, item_id)
),

labelled AS (
    SELECT
        *,
        {% if with_ids %}
        CASE WHEN label_id IS NOT NULL AND count(DISTINCT identity) OVER (PARTITION BY label) > 1
            THEN concat(label, ' (', label_id, ')') ELSE label END AS unique_label
        {% else %}
        label AS unique_label
        {% endif %}
    FROM identified
)

SELECT CAST(dense_rank() OVER (ORDER BY unique_label, identity) AS INTEGER) AS id, item, item_id, unique_label, label_id
FROM labelled

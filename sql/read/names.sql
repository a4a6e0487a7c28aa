{# A user's table of names. An id leaves its engine as text, to be read back in the items' own type,
   unless it is an `instant`, whose text depends on the session.
   In: source, key (a column), name (a column), instant. Out: id, name, uses (how many rows have both).
   Portable. #}
SELECT
    {{ "source." ~ key if instant else db.text("source." ~ key) }} AS id,
    {{ db.text("source." ~ name) }} AS name,
    count(*) AS uses
FROM {{ source }} AS source
GROUP BY 1, 2

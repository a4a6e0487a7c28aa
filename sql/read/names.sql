{# A user's table of names. An id leaves its engine as text, to be read back in the items' own type,
   unless it is an `instant`, whose text depends on the session.
   In: source, key and name (columns), instant. Out: id, name. #}
SELECT DISTINCT
    {{ "source." ~ key if instant else db.text("source." ~ key) }} AS id,
    {{ db.text("source." ~ name) }} AS name
FROM {{ source }} AS source

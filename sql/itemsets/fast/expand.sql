{# Every itemset of every cube. cubes -> (items, count) #}
{% if max_length is none %}
WITH picks AS (
    SELECT chosen, perfect, count, unnest(range(1::BIGINT << len(perfect))) AS pick FROM {{ cubes }}
)

SELECT
    list_sort(chosen || list_filter(perfect, lambda item, place: (pick >> (place - 1)) & 1 = 1)) AS items,
    count
FROM picks
{% else %}
{# Too many subsets to walk them all: add one later item at a time. #}
WITH RECURSIVE grown (items, perfect, last, count) AS (
    SELECT chosen, perfect, 0::BIGINT, count FROM {{ cubes }}

    UNION ALL

    SELECT
        list_append(items, perfect[place]),
        CASE WHEN len(items) + 1 < {{ max_length }} THEN perfect END,
        place,
        count
    FROM (
        SELECT items, perfect, unnest(range(last + 1, len(perfect) + 1)) AS place, count
        FROM grown
        WHERE len(items) < {{ max_length }}
    )
)

SELECT list_sort(items) AS items, count FROM grown
{% endif %}

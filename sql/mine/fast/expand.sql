{# Every itemset of every cube. In: cubes, max_length. Out: items, count. #}
{% if max_length is none %}
{# Each cube is sorted once. The low half of an entry is the bit by which a pick leaves its item out. #}
WITH sorted AS (
    SELECT
        list_sort(
            list_transform(chosen, lambda item: item::BIGINT << 32)
            || list_transform(perfect, lambda item, place: (item::BIGINT << 32) + (1::BIGINT << (place - 1)))
        ) AS entries,
        1::BIGINT << len(perfect) AS picks,
        count
    FROM {{ db.spread(cubes) }}
    WHERE len(perfect) > 0
)

SELECT list_sort(chosen) AS items, count FROM {{ cubes }} WHERE len(perfect) = 0

UNION ALL

SELECT list_transform(list_filter(entries, lambda entry: entry & pick = 0), lambda entry: (entry >> 32)::INTEGER), count
FROM (SELECT entries, unnest(range(picks)) AS pick, count FROM sorted)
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

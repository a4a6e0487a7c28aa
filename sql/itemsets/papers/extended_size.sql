{# How many sets `extended.sql` will list before it removes the repeats. closures -> (sets) #}
SELECT CAST(coalesce(sum(
    len(extensions){{ " * (len(extensions) - 1) // 2" if added == 2 }}
), 0) AS BIGINT) AS sets
FROM {{ closures }}
{% if longest %}
WHERE len(items) + {{ added }} <= {{ longest }}
{% endif %}

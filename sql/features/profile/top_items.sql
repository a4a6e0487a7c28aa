{# The commonest items: the first `top`, and all with a count of `common` or more.
   In: counts (item, count), top, common. Out: name, count. #}
SELECT CAST(item AS VARCHAR) AS name, count
FROM {{ counts }}
QUALIFY row_number() OVER (ORDER BY count DESC, item) <= {{ top }} OR count >= {{ common }}
ORDER BY count DESC, item

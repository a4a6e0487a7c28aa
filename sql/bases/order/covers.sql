{# Nothing lies between two closed sets if each item of their difference leads from one to the other.
   steps -> (source, target, source_count, count) #}
SELECT source, target, source_count, count FROM {{ steps }} WHERE gain = 1
UNION ALL
SELECT source, target, any_value(source_count), any_value(count)
FROM {{ steps }}
WHERE gain > 1
GROUP BY source, target
HAVING count(*) = any_value(gain)

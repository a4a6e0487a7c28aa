{# The batches of problems, those that fit the fold first. slots -> (batch, wide, width, hits) #}
SELECT batch, batch % 2 = 1 AS wide, max(position) + 1 AS width, sum(count)::BIGINT AS hits
FROM {{ slots }}
GROUP BY batch
ORDER BY wide, batch

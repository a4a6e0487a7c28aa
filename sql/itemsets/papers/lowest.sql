{# The code of the rarest frequent item. survivors (items), of one item each; labels -> (lowest) #}
SELECT coalesce(min(labels.code), 0) AS lowest
FROM {{ survivors }} AS survivors
JOIN {{ labels }} AS labels ON labels.id = survivors.items[1]

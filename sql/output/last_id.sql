{# The highest id in a user's table. Runs on every engine.
   In: table, id.  Out: last_id. #}
SELECT CAST(coalesce(max({{ id }}), 0) AS BIGINT) AS last_id FROM {{ table }}

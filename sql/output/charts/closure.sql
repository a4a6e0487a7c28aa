{# The least closed set that holds some items, or NULL.
   In: nodes, wanted (item).  Out: id. #}
SELECT min(id) AS id
FROM {{ nodes }}
WHERE list_has_all(items, (SELECT coalesce(list(CAST(item AS VARCHAR)), []) FROM {{ wanted }}))

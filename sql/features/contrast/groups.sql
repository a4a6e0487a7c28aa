{# Gives one number to the groups that are equal. In: scopes (id, group_value), equal (code, id). Out: id, group_value. #}
SELECT CASE WHEN code IS NULL THEN id ELSE min(id) OVER (PARTITION BY code) END AS id, group_value
FROM {{ scopes }}
LEFT JOIN {{ equal }} USING (id)

{# Gives one number to the groups that are equal. In: scopes (id, segment), equal (code, id). Out: id, segment. #}
SELECT CASE WHEN code IS NULL THEN id ELSE min(id) OVER (PARTITION BY code) END AS id, segment
FROM {{ scopes }}
LEFT JOIN {{ equal }} USING (id)

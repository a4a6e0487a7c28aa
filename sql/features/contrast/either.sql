{# The rules of both sides. Items of two types become text, which sorts differently.
   In: before, after (group_value?, the sides, their ids?). Out: position, those columns, is_before. #}
SELECT row_number() OVER () AS position, *
FROM (SELECT *, true AS is_before FROM {{ before }} UNION ALL SELECT *, false FROM {{ after }})

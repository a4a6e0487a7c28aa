{# The sizes from which a pass is planned. baskets (members, weight?) -> (lines, cells, longest, weights) #}
SELECT
    CAST(coalesce(sum(length), 0) AS BIGINT) AS lines,
    CAST(coalesce(sum(length * length), 0) AS BIGINT) AS cells,
    coalesce(max(length), 0) AS longest,
    {{ "count(DISTINCT weight)" if weighted else "1" }} AS weights
FROM (SELECT *, CAST(cardinality(members) AS BIGINT) AS length FROM {{ baskets }}) AS lengths

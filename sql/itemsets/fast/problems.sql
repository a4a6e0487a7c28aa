{# What the cost model knows of each problem that is left. A slot's share is the part of the
   problem's baskets that hold it. `entropy` is the information in a projected basket, were its
   slots independent. links, nodes -> the columns of `costs.Problems` #}
WITH shares AS (
    SELECT links.parent, links.partner, nodes.count, links.min_count, links.count / nodes.count AS share
    FROM {{ links }} AS links
    JOIN {{ nodes }} AS nodes ON nodes.node = links.parent
    WHERE slot IS NOT NULL
)

SELECT
    parent AS id,
    max(count)::DOUBLE AS baskets,
    max(min_count)::DOUBLE AS min_count,
    count(*)::DOUBLE AS slots,
    min(partner)::DOUBLE AS rarest_partner,
    avg(share) AS density,
    avg(ln(share)) AS log_share,
    stddev_pop(ln(share)) AS log_spread,
    -sum(share * log2(share) + (1 - share) * log2(1 - share)) AS entropy
FROM shares
GROUP BY parent
ORDER BY parent

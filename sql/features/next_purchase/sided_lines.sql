{# The baskets of the occasions, with no line twice. A node is on the left as itself, and on the right with `nodes`
   added. A purchase is on the right only for the occasions since the customer last bought that node: for those it
   is the first in the window, `days` later. For the occasion of that last purchase, it is a repurchase.
   In: lines (visit, node), visits (visit, those carried), window, span, nodes (how many), carried.
   Out: basket, item, days, those carried. Portable. #}
WITH steps AS (
    SELECT
        occasions.visit AS basket,
        later.visit,
        CAST(later.visit - occasions.visit AS INTEGER) AS days{% for name in carried %}, occasions.{{ name }}{% endfor %}

    FROM {{ visits }} AS occasions
    JOIN {{ visits }} AS later
        ON {{ db.divide("later.visit", span) }} = {{ db.divide("occasions.visit", span) }}
        AND later.visit BETWEEN occasions.visit AND occasions.visit + {{ window.within }}
    WHERE occasions.visit % {{ span }} < {{ span - 2 * window.within }}
),

purchases AS (
    SELECT visit, node, visit - coalesce(lag(visit) OVER (PARTITION BY node ORDER BY visit), 0) AS since
    FROM {{ lines }}
)

SELECT
    steps.basket,
    CAST(purchases.node + CASE WHEN steps.days > 0 THEN {{ nodes }} ELSE 0 END AS INTEGER) AS item,
    steps.days{% for name in carried %}, steps.{{ name }}{% endfor %}

FROM purchases
JOIN steps ON steps.visit = purchases.visit
WHERE purchases.since > 0 AND steps.days {{ "<=" if window.repurchases else "<" }} purchases.since

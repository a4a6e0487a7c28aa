{# Gives each member a problem of its own, over its links that can grow: those in a triangle of
   frequent pairs. `partners` marks the later positions that a position is frequent with.
   Problems are put in batches of about `batch_size` projected items; those that fit the fold
   get the even batch numbers.
   links, pairs -> (problem, partner, item, position, partners, min_count, count, triangles, batch) #}
WITH crowded AS (
    {# Of so many links hardly any is in no triangle, and the test is quadratic. #}
    SELECT member AS problem, count(*) AS links FROM {{ links }} GROUP BY member HAVING links > {{ crowd }}
),

triangles AS MATERIALIZED (
    SELECT early.member AS problem, early.partner AS early, late.partner AS late
    FROM (FROM {{ links }} WHERE member NOT IN (SELECT problem FROM crowded)) AS early
    JOIN {{ links }} AS late ON late.member = early.member AND late.partner > early.partner
    SEMI JOIN {{ pairs }} AS pairs
        ON pairs.member = early.partner AND pairs.partner = late.partner AND pairs.count >= early.min_count
),

corners AS (
    SELECT problem, early AS partner FROM triangles
    UNION
    SELECT problem, late FROM triangles
    UNION ALL
    SELECT member, partner FROM {{ links }} WHERE member IN (SELECT problem FROM crowded)
),

placed AS MATERIALIZED (
    SELECT
        corners.problem,
        corners.partner,
        links.item,
        CAST(row_number() OVER (PARTITION BY problem ORDER BY corners.partner) - 1 AS INTEGER) AS position,
        links.count,
        links.min_count
    FROM corners
    JOIN {{ links }} AS links ON links.member = corners.problem AND links.partner = corners.partner
),

batches AS (
    SELECT
        problem,
        count(*) > {{ fold_width }} AS wide,
        sum(sum(count)) OVER (PARTITION BY wide ORDER BY problem) - sum(count) AS load_before
    FROM placed
    GROUP BY problem
),

neighbours AS (
    SELECT
        triangles.problem,
        triangles.early AS partner,
        bit_or({{ db.bit("placed.position % 63") }}) AS partners,
        count(*) AS triangles
    FROM triangles
    JOIN placed ON placed.problem = triangles.problem AND placed.partner = triangles.late
    GROUP BY ALL
)

SELECT
    problem,
    partner,
    item,
    position,
    coalesce(partners, 0) AS partners,
    min_count,
    count,
    coalesce(triangles, links // 2) AS triangles,
    CAST(load_before // {{ batch_size }} * 2 + CAST(wide AS INTEGER) AS INTEGER) AS batch
FROM placed
JOIN batches USING (problem)
LEFT JOIN crowded USING (problem)
LEFT JOIN neighbours USING (problem, partner)

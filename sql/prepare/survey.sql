{# How the lines lie. sample -> (repeats, scattered, ordered) #}
SELECT
    count(*) > (SELECT count(*) FROM (SELECT DISTINCT basket, item FROM {{ sample }})) AS repeats,
    count(*) FILTER (basket <> previous) > 2 * count(DISTINCT basket) AS scattered,
    count(*) FILTER (basket < previous) <= count(DISTINCT basket) / 100 AS ordered
FROM (SELECT basket, lag(basket) OVER () AS previous FROM {{ sample }})

{# Like rule_places.sql, for the best sellers of the cart's group: the hidden item's place among them, less the
   better sellers that the cart holds already. Equal sellers fall in the order of their digests.
   If `limited`, only the lines that say `may_offer` count.
   In: lines, held_out, limited, grouped, trials, k. Out: place, carts, served. Portable. #}
{% from "features/evaluate/split.sql" import training %}
WITH sold AS (
    SELECT DISTINCT
        basket,
        item,
        {{ "weight" if lines.weighted else "1" }} AS weight,
        {{ "group_value" if grouped else "0" }} AS group_value
    FROM ({{ training(lines, held_out) }}) AS training
    WHERE item IS NOT NULL{{ " AND may_offer" if limited }}
),

sellers AS (
    SELECT
        group_value,
        item,
        row_number() OVER (PARTITION BY group_value ORDER BY sum(weight) DESC, md5(concat('', item))) AS place
    FROM sold
    GROUP BY group_value, item
),

placed AS (
    SELECT
        trials.basket,
        trials.group_value,
        trials.weight,
        CASE WHEN NOT trials.is_hidden THEN sellers.place END AS held,
        max(CASE WHEN trials.is_hidden THEN sellers.place END) OVER (PARTITION BY trials.basket) AS hidden
    FROM {{ trials }} AS trials
    LEFT JOIN sellers ON sellers.item = trials.item AND sellers.group_value IS NOT DISTINCT FROM trials.group_value
),

outcomes AS (
    SELECT
        group_value,
        max(weight) AS weight,
        max(hidden) - count(CASE WHEN held < hidden THEN 1 END) AS place,
        count(held) AS held
    FROM placed
    GROUP BY basket, group_value
)

SELECT
    CASE WHEN place <= {{ k }} THEN place ELSE 0 END AS place,
    CAST(sum(weight) AS BIGINT) AS carts,
    CAST(sum(CASE WHEN stocked > held THEN weight ELSE 0 END) AS BIGINT) AS served
FROM outcomes
LEFT JOIN (SELECT group_value, count(*) AS stocked FROM sellers GROUP BY group_value) AS ranges
    ON ranges.group_value IS NOT DISTINCT FROM outcomes.group_value
GROUP BY 1

{# What is done to lines of any layout. `carried` lists their columns beside basket and item. #}

{# Whether a column of whole numbers has any of over 38 digits. In: table, column. Out: over. #}
{% macro digits(table, column) %}
SELECT length(CAST(max({{ column }}) AS VARCHAR)) > 38 AS "over" FROM {{ table }}
{% endmacro %}

{# What is wrong with the weights.
   In: lines (basket, weight), most.
   Out: absent, weightless and uneven (how many baskets), unfit (a weight), total (of the weights in range).
   Portable. #}
{% macro check_weights(lines, most) %}
WITH baskets AS (
    SELECT basket, min(weight) AS low, max(weight) AS high, count(*) - count(weight) AS absent
    FROM {{ lines }}
    GROUP BY basket
)

SELECT
    count(*) FILTER (WHERE absent > 0) AS absent,
    count(*) FILTER (WHERE high = 0) AS weightless,
    min(low) FILTER (WHERE low < 0 OR low > {{ most }} OR low <> floor(low)) AS unfit,
    sum(CASE WHEN high BETWEEN 0 AND {{ most }} THEN CAST(high AS DECIMAL(20, 0)) ELSE 0 END) AS total,
    count(*) FILTER (WHERE low <> high) AS uneven
FROM baskets
{% endmacro %}

{# Some basket whose lines differ in weight. In: lines (basket, weight). Out: basket. Portable. #}
{% macro uneven(lines) %}
SELECT basket FROM {{ lines }} GROUP BY basket HAVING min(weight) <> max(weight) LIMIT 1
{% endmacro %}

{# Lines with whole weights above zero. In: lines, carried. Out: the same columns. Portable. #}
{% macro weighted(lines, carried) %}
SELECT
    basket, item, CAST(weight AS BIGINT) AS weight
    {%- for name in carried if name != "weight" %}, {{ name }}{% endfor %}

FROM {{ lines }}
WHERE weight > 0
{% endmacro %}

{# What there is to say about the items' names.
   In: naming.
   Out: ambiguous (ids with several names), clash (a label of two ids), unnamed (ids), shared (how many), matched
   (words that exclude something), excluded (how many lines). #}
{% macro check_naming(naming) %}
SELECT
    list(id ORDER BY id) FILTER (choices > 1 AND NOT excluded) AS ambiguous,
    (SELECT label FROM {{ naming }} GROUP BY label HAVING count(*) > 1 LIMIT 1) AS clash,
    list(id ORDER BY id) FILTER (name IS NULL AND NOT excluded) AS unnamed,
    count(*) FILTER (shared) AS shared,
    flatten(list(matched) FILTER (excluded)) AS matched,
    CAST(coalesce(sum(lines) FILTER (excluded), 0) AS BIGINT) AS excluded
FROM {{ naming }}
{% endmacro %}

{# Lines whose items have their labels (if `named`), and are NULL where excluded.
   In: lines, carried, ids (code, item), kept (code, label), named. Out: the columns of lines. Portable. #}
{% macro renamed(lines, carried, ids, kept, named) %}
SELECT
    lines.basket,
    naming.{{ "label" if named else "item" }} AS item
    {%- for name in carried %}, lines.{{ name }}{% endfor %}

FROM {{ lines }} AS lines
LEFT JOIN (
    SELECT ids.item, kept.label FROM {{ ids }} AS ids JOIN {{ kept }} AS kept ON kept.code = ids.code
) AS naming ON naming.item = lines.item
{% endmacro %}

{# The baskets with too many items. In: lines, most, weighted. Out: basket, weight. Portable. #}
{% macro outsized(lines, most, weighted) %}
SELECT basket, {{ "max(weight)" if weighted else "1" }} AS weight
FROM {{ lines }}
WHERE basket IN (SELECT basket FROM {{ lines }} GROUP BY basket HAVING count(item) > {{ most }})
GROUP BY basket
HAVING count(DISTINCT item) > {{ most }}
{% endmacro %}

{# How many baskets these stand for. In: baskets (weight). Out: baskets. Portable. #}
{% macro total_weight(baskets) %}SELECT CAST(sum(weight) AS BIGINT) AS baskets FROM {{ baskets }}{% endmacro %}

{# The lines of all other baskets. In: lines, carried, baskets (basket). Out: the columns of lines. Portable. #}
{% macro without_baskets(lines, carried, baskets) %}
SELECT * FROM {{ lines }} AS lines
WHERE NOT EXISTS (SELECT 1 FROM {{ baskets }} AS unwanted WHERE unwanted.basket = lines.basket)
{% endmacro %}

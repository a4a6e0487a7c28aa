{# Lines (basket, item, time, and any weight) by their day. A day leaves the engine as text, '' if there is none. #}
{% set DATE = "CAST(time AS DATE)" %}

{# A date as its name. #}
{% macro named(date) %}coalesce({{ db.text(date) }}, ''){% endmacro %}

{# Whether a line's time lies in one of some spans of days, or is missing where a span is none. #}
{% macro within(spans) %}
(false
    {% for span in spans %}
    {% if span and span[1].endswith("infinity") %}{# which has no next day #}
    OR time BETWEEN DATE '{{ span[0] }}' AND DATE '{{ span[1] }}'
    {% elif span %}
    OR time >= DATE '{{ span[0] }}' AND time < DATE '{{ span[1] }}' + 1
    {% else %}
    OR time IS NULL
    {% endif %}
    {% endfor %}
)
{%- endmacro %}

{# A fingerprint of each day's lines. One scan makes it, with no grouping by basket.
   In: lines. Out: day, sold, keyless (how many lines lack a basket). Portable. #}
{% macro sold(lines) %}
SELECT {{ named("day") }} AS day, {{ db.text("sold") }} AS sold, keyless
FROM (
    SELECT
        {{ DATE }} AS day,
        sum({{ db.digest(["basket", "item"] + ["weight"] * lines.weighted) }}) AS sold,
        count(*) - count(basket) AS keyless
    FROM {{ lines }} AS lines
    GROUP BY {{ DATE }}
) AS days
ORDER BY days.day NULLS LAST
{% endmacro %}

{# The days that have lines, in the order of time, which that of their texts is not. In: lines. Out: day. Portable. #}
{% macro in_order(lines) %}
SELECT {{ named("day") }} AS day
FROM (SELECT DISTINCT {{ DATE }} AS day FROM {{ lines }} AS lines) AS days
ORDER BY days.day NULLS LAST
{% endmacro %}

{# A fingerprint of a column's collation: that of one text in it. In: sample (item). Out: digest. Portable. #}
{% macro collation(sample) %}SELECT {{ db.text(db.digest(["item"])) }} AS digest FROM {{ sample }} AS sample{% endmacro %}

{# The days on which the baskets of some lines have any line. In: lines, some. Out: day. Portable. #}
{% macro touched(lines, some) %}
SELECT {{ named("day") }} AS day
FROM (
    SELECT DISTINCT {{ DATE }} AS day
    FROM {{ lines }} AS lines
    WHERE basket IN (SELECT basket FROM {{ some }} AS changed)
) AS days
{% endmacro %}

{# The lines in some spans. In: lines, spans. Out: basket, item, time, and any weight. Portable. #}
{% macro lines(lines, spans) %}
SELECT basket, item, time{{ ", weight" if lines.weighted }} FROM {{ lines }} AS lines WHERE {{ within(spans) }}
{% endmacro %}

{# The baskets that begin on each day.
   In: lines, grouped (whether they have group_value).
   Out: day, baskets, content (their fingerprint), spread (how many have a line on another day). Portable. #}
{% macro survey(lines, grouped) %}
WITH baskets AS (
    SELECT
        CAST(min(time) AS DATE) AS day,
        CAST(max(time) AS DATE) > CAST(min(time) AS DATE) OR count(time) BETWEEN 1 AND count(*) - 1 AS is_spread,
        sum({{ db.digest(["item"]) }}) AS items,
        {{ "max(weight)" if lines.weighted else "1" }} AS weight{{ ", group_value" if grouped }}
    {# Straight from so large a table, DuckDB runs out of memory where it should spill. #}
    FROM {{ "(SELECT * FROM %s OFFSET 0)" % lines if lines.table.rows > 2 ** 27 else lines }} AS lines
    GROUP BY basket{{ ", group_value" if grouped }}
)

SELECT
    {{ named("day") }} AS day,
    CAST(sum(weight) AS BIGINT) AS baskets,
    {{ db.text("sum(%s)" % db.digest(["items", "weight"] + ["group_value"] * grouped)) }} AS content,
    count(*) FILTER (WHERE is_spread) AS spread
FROM baskets
GROUP BY baskets.day
{% endmacro %}

{# Each line with the day of its basket. In: lines. Out: its columns, and first_day. Portable. #}
{% macro with_first_day(lines) %}
SELECT *, CAST(min(time) OVER (PARTITION BY basket) AS DATE) AS first_day FROM {{ lines }} AS lines
{% endmacro %}

{# The pairs of days that share a basket. In: lines. Out: first_day, day. Portable. #}
{% macro links(lines) %}
{% set spread %}
(
    SELECT basket, time FROM {{ lines }} AS lines
    WHERE basket IN (
        SELECT basket FROM {{ lines }} AS lines
        GROUP BY basket
        HAVING CAST(max(time) AS DATE) > CAST(min(time) AS DATE) OR count(time) < count(*)
    )
)
{% endset %}
SELECT {{ named("first_day") }} AS first_day, {{ named("day") }} AS day
FROM (SELECT DISTINCT first_day, {{ DATE }} AS day FROM ({{ with_first_day(spread) }}) AS lines) AS pairs
WHERE pairs.day IS DISTINCT FROM pairs.first_day
ORDER BY 1, 2
{% endmacro %}

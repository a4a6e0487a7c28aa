{# The steps from a source's rows to rows with one column for their basket. #}

{# Rows in which an empty cell of some columns repeats the one above. The key is filled first, and
   the other columns only within a basket.
   In: source, keys (the key's columns), filled (columns). Out: the source's columns. #}
{% macro filled_down(source, keys, filled) %}
{% set ns = namespace(rows="(SELECT *, row_number() OVER () AS sqlmine_place FROM " ~ source ~ ")") %}
{% for names, basket in ((filled | select("in", keys) | list, []), (filled | reject("in", keys) | list, keys)) if names %}
{% set rows %}
(
    SELECT * REPLACE ({% for name in names %}last_value({{ name }} IGNORE NULLS) OVER above AS {{ name }}, {% endfor %})
    FROM {{ ns.rows }}
    WINDOW above AS ({{ "PARTITION BY " ~ basket | join(", ") if basket }} ORDER BY sqlmine_place)
)
{% endset %}
{% set ns.rows = rows %}
{% endfor %}
SELECT * EXCLUDE (sqlmine_place) FROM {{ ns.rows }} ORDER BY sqlmine_place
{% endmacro %}

{# How many rows lack something.
   In: table, key (its columns), items (whether it has the column item). Out: no_basket, no_item. Portable. #}
{% macro gaps(table, key, items) %}
{% set keyless = key | join(" IS NULL OR ") ~ " IS NULL" %}
SELECT
    count(*) FILTER (WHERE {{ keyless }}) AS no_basket,
    count(*) FILTER (WHERE NOT ({{ keyless }})) AS no_item
FROM {{ table }}
WHERE {{ keyless }}{{ " OR item IS NULL" if items }}
{% endmacro %}

{# The rows that belong to a basket. In: table. Out: its columns. Portable. #}
{% macro keyed(table) %}SELECT * FROM {{ table }} WHERE basket IS NOT NULL{% endmacro %}

{# Numbers the baskets, in any order.
   In: table, key (its columns), grouped. Out: basket, the key's columns, and any group_value. Portable. #}
{% macro keys(table, key, grouped) %}
{% set columns = key | join(", ") ~ (", group_value" if grouped else "") %}
SELECT {{ db.serial() }} AS basket, {{ columns }}
FROM (
    SELECT DISTINCT {{ columns }} FROM {{ table }} WHERE {{ key | join(" IS NOT NULL AND ") }} IS NOT NULL
) AS baskets
{% endmacro %}

{# Rows with their basket's number in place of its key. The group with no value has a join of its
   own, because PostgreSQL cannot hash IS NOT DISTINCT FROM.
   In: table, keys, key (its columns), grouped, columns (the others). Out: basket and those columns. Portable. #}
{% macro numbered(table, keys, key, grouped, columns) %}
{% set groups = ["keyed.group_value = staged.group_value", "keyed.group_value IS NULL AND staged.group_value IS NULL"] %}
{% for same_group in (groups if grouped else [none]) %}
SELECT keyed.basket{% for name in columns %}, staged.{{ name }}{% endfor %}

FROM {{ table }} AS staged
JOIN {{ keys }} AS keyed
    ON {% for name in key %}{{ " AND " if not loop.first }}keyed.{{ name }} = staged.{{ name }}{% endfor %}

    {{ "AND " ~ same_group if grouped }}
{{ "UNION ALL" if not loop.last }}
{% endfor %}
{% endmacro %}

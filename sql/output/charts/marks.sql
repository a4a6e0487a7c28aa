{# The order in which each chart takes the rows of a result. Rows of one `key` share a mark. #}

{# The clause that keeps the rules that a chart can place and colour. A rescored rule may be in no basket. #}
{% macro drawable() %}WHERE support > 0 AND isfinite(lift){% endmacro %}

{# How many more baskets hold a rule than chance would give. #}
{% macro excess() %}count * (1 - 1 / lift){% endmacro %}

{# Every row, as it comes. In: rows. Out: position, key, rank. #}
{% macro in_order(rows) %}
SELECT position, position AS key, position AS rank FROM {{ rows }}
{% endmacro %}

{# Rules by their cell in a grid finer than a dot, so that any number of rules makes few dots.
   In: rules, across, down. Out: position, key, rank. #}
{% macro grid(rules, across, down) %}
WITH scaled AS (
    SELECT position, lift, ln(support / min(support) OVER ()) AS x, confidence - min(confidence) OVER () AS y
    FROM {{ rules }}
    {{ drawable() }}
)

SELECT
    position,
    round({{ across }} * x / greatest(max(x) OVER (), 1e-12)) * {{ down + 1 }}
        + round({{ down }} * y / greatest(max(y) OVER (), 1e-12)) AS key,
    row_number() OVER (ORDER BY lift DESC, position) AS rank
FROM scaled
{% endmacro %}

{# Rules by length, and then by how far they exceed chance. In: rules. Out: position, key, rank. #}
{% macro simplest(rules) %}
SELECT
    position,
    0 AS key,
    row_number() OVER (ORDER BY len(antecedent) + len(consequent), {{ excess() }} DESC, position) AS rank
FROM {{ rules }}
{{ drawable() }} AND len(antecedent) > 0
{% endmacro %}

{# Pairs of items that reach every item of these rules, the best first. In: rules, ranked. Out: source, target. #}
{% macro pairs(rules, ranked) %}
WITH joined AS (FROM {{ rules }} JOIN {{ ranked }} USING (position)),

pairs AS (
    SELECT unnest(antecedent) AS source, consequent[1] AS target, rank FROM joined
    UNION ALL
    SELECT antecedent[1], unnest(consequent), rank FROM joined
)

SELECT source, target FROM pairs GROUP BY ALL ORDER BY min(rank), source, target
{% endmacro %}

{# Rules by how many groups share them. A rule has the same key in every group. In: rules. Out: position, key, rank. #}
{% macro shared(rules) %}
WITH keyed AS (
    SELECT
        position,
        len(antecedent) + len(consequent) AS length,
        min(position) OVER same AS key,
        count(*) OVER same AS holds_in,
        max({{ excess() }}) OVER same AS excess
    FROM {{ rules }}
    {{ drawable() }}
    WINDOW same AS (PARTITION BY antecedent, consequent)
)

SELECT position, key, row_number() OVER (ORDER BY holds_in DESC, length, excess DESC, key, position) AS rank
FROM keyed
{% endmacro %}

{# Itemsets by support. Single items would crowd out the rest, so they come last. In: sets. Out: position, key, rank. #}
{% macro commonest(sets) %}
SELECT position, position AS key, row_number() OVER (ORDER BY len(items) < 2, support DESC, position) AS rank
FROM {{ sets }}
{% endmacro %}

{# Rows by a value. In: rows. Out: position, key, rank. #}
{% macro largest(rows) %}
SELECT position, position AS key, row_number() OVER (ORDER BY value DESC, position) AS rank FROM {{ rows }}
{% endmacro %}

{# Itemsets by length. In: sets. Out: position, key, rank. #}
{% macro lengths(sets) %}
SELECT position, len(items) AS key, row_number() OVER (ORDER BY key, position) AS rank FROM {{ sets }}
{% endmacro %}

{# The rows of a contrast by their kind of change. In: rows. Out: position, key, rank. #}
{% macro changes(rows) %}
SELECT
    position,
    min(position) OVER (PARTITION BY change) AS key,
    row_number() OVER (
        ORDER BY list_position(['appeared', 'rose', 'steady', 'fell', 'vanished'], change), change, position
    ) AS rank
FROM {{ rows }}
{% endmacro %}

{# One topic of a profile. In: facts, topic. Out: position, key, rank. #}
{% macro topic(facts, topic) %}
{{ in_order(facts) }} WHERE topic = '{{ topic }}'
{% endmacro %}

{# The rows that are drawn. `rank` numbers their keys, `rows` counts a key's rows, and `total` the keys.
   In: marks (a `Marks`). Out: position, rank, rows, total. #}
{% macro chosen(marks) %}
WITH keys AS (
    SELECT key, min(rank) AS first, count(*) AS rows, count(*) OVER () AS total
    FROM {{ marks.ranked }}
    GROUP BY key
    ORDER BY first
    {{ "LIMIT %d" % marks.most if marks.most }}
)

SELECT position, dense_rank() OVER (ORDER BY first) AS rank, rows, total
FROM {{ marks.ranked }} AS ranked
JOIN keys USING (key)
{{ "WHERE ranked.rank = first" if marks.keep == "first" }}
ORDER BY ranked.rank
{% endmacro %}

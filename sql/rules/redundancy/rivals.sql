{# A rule's rivals are the more general rules of its family: those with its consequent and its group. #}
{% from "mine/key.sql" import without %}

{# `strength` is the confidence in units of 2^-63, which tells apart fractions that doubles would not.
   In: rules, group (a column, or none). Out: id, family, items (the antecedent), strength. #}
{% macro ranked(rules, group) %}
SELECT
    rowid AS id,
    dense_rank() OVER (ORDER BY consequent{{ ", " ~ group if group }}) AS family,
    antecedent AS items,
    ((count::HUGEINT << 63) // nullif(antecedent_count, 0))::UBIGINT AS strength
FROM {{ rules }}
{% endmacro %}

{# The strongest rival of each rule that has one, by testing pairs. In: ranked. Out: id, rival. #}
{% macro pairwise(ranked) %}
SELECT specific.id, max(general.strength) AS rival
FROM {{ ranked }} AS specific
JOIN {{ ranked }} AS general USING (family)
WHERE len(general.items) < len(specific.items) AND list_has_all(specific.items, general.items)
GROUP BY specific.id
{% endmacro %}

{# Whether two antecedents of a level shared a key. In: best. Out: found. #}
{% macro collision(best) %}SELECT EXISTS (FROM {{ best }} WHERE hash_collision) AS found{% endmacro %}

{# Each rule's lead over its strongest rival, or over 0.
   In: ranked, bests (tables of id, rival). Out: id, improvement. #}
{% macro improvements(ranked, bests) %}
WITH rivals AS (
    {% for best in bests %}
    SELECT id, rival FROM {{ best }} WHERE id IS NOT NULL AND rival IS NOT NULL
    {{ "UNION ALL" if not loop.last }}
    {% endfor %}
)

SELECT id, (strength::HUGEINT - coalesce(rival, 0))::DOUBLE / 2 ** 63 AS improvement
FROM {{ ranked }}
LEFT JOIN rivals USING (id)
{% endmacro %}

{# Each row of a level once for each of its items, with the key of the rest. #}
{% macro reduced(level, salt) %}
SELECT whole, items, item, family, {{ without("key", "item", salt) }} AS key
FROM (SELECT rowid AS whole, items, family, key, unnest(items) AS item FROM {{ level }})
{%- endmacro %}

{# Adds up the value of the lines of each itemset, in the baskets that hold it. #}

{# Each row with the itemset that its sides make up. In: rows, sides. Out: the rows with all_items. #}
{% macro with_items(rows, sides) %}
SELECT *, list_sort({{ sides | join(" || ") }}) AS all_items FROM {{ rows }}
{% endmacro %}

{# An atom is the source's items that count for the same nodes of these sets. A set is then a few atoms,
   and no line is valued twice where two categories overlap.
   In: sets, labels, paths. Out: code, atom. #}
{% macro atoms(sets, labels, paths) %}
WITH used AS (
    SELECT node FROM {{ labels }} WHERE id IN (SELECT unnest(items) FROM {{ sets }})
)

SELECT code, min(code) OVER (PARTITION BY nodes) AS atom
FROM (SELECT code, list_sort(list(node)) AS nodes FROM {{ paths }} SEMI JOIN used USING (node) GROUP BY code)
{% endmacro %}

{# The atoms of each mined item. In: labels, paths, atoms. Out: id, atom. #}
{% macro id_atoms(labels, paths, atoms) %}
SELECT id, atom
FROM {{ labels }}
JOIN (SELECT DISTINCT node, atom FROM {{ paths }} JOIN {{ atoms }} USING (code)) USING (node)
{% endmacro %}

{# The atoms of each set. In: sets, id_atoms. Out: set_id, atom, is_first. #}
{% macro members(sets, id_atoms) %}
SELECT DISTINCT set_id, atom, atom = min(atom) OVER (PARTITION BY set_id) AS is_first
FROM (SELECT set_id, unnest(items) AS id FROM {{ sets }})
JOIN {{ id_atoms }} USING (id)
{% endmacro %}

{# Adds to each basket its whole value, and that of each atom. Decimals add up to the same in any order.
   Items outside the sets share an atom that is no code. Where the items are mined as they are, the atoms are
   their codes, and no packed `baskets` are needed.
   In: baskets (or none), lines, codes, atoms.
   Out: basket, members, weight, atoms, worths (in step), total. Portable. #}
{% macro worth(baskets, lines, codes, atoms) %}
WITH items AS (
    SELECT codes.item, atoms.atom FROM {{ codes }} AS codes JOIN {{ atoms }} AS atoms ON atoms.code = codes.code
),

parts AS (
    SELECT
        lines.basket,
        coalesce(items.atom, {{ codes.rows }}) AS atom,
        coalesce(sum(CAST(lines.value{{ " * lines.weight" if lines.weighted }} AS DECIMAL(38, 9))), 0) AS worth
    FROM {{ lines }} AS lines
    LEFT JOIN items ON items.item = lines.item
    GROUP BY 1, 2
),

valued AS (
    SELECT basket, {{ db.collect("atom") }} AS atoms, {{ db.collect("worth") }} AS worths, sum(worth) AS total
    FROM parts
    GROUP BY basket
)

{% if baskets %}
SELECT baskets.*, atoms, worths, total
FROM valued
JOIN {{ baskets }} AS baskets ON baskets.basket = valued.basket
{% else %}
SELECT basket, array_append(atoms, -1) AS members, 1 AS weight, atoms, worths, total FROM valued
{% endif %}
{% endmacro %}

{# The value of each atom of each set, whose first atom also brings in the whole basket. For an atom that is not
   there, array_position gives NULL on some engines and 0 on others.
   In: holders (set_id, atoms, worths, total), members. Out: set_id, atom, item_value, basket_value. Portable. #}
{% macro sums(holders, members) %}
{% set place = "nullif(array_position(holders.atoms, members.atom), 0)" %}
SELECT
    holders.set_id,
    members.atom,
    CAST(sum({{ db.element("holders.worths", place) }}) AS DECIMAL(38, 9)) AS item_value,
    CAST(sum(CASE WHEN members.is_first THEN holders.total END) AS DECIMAL(38, 9)) AS basket_value
FROM {{ holders }} AS holders
JOIN {{ db.small(members) }} AS members ON members.set_id = holders.set_id
GROUP BY holders.set_id, members.atom
{% endmacro %}

{# A sum of decimals as a double, cast through text since that finds the nearest one. #}
{% macro total(column) %}coalesce(sum({{ column }})::VARCHAR::DOUBLE, 0){% endmacro %}

{# Gives the rows their values. In: rows, sets, sums. Out: the rows with set_id, item_value, basket_value. #}
{% macro valued(rows, sets, sums) %}
WITH totals AS (
    SELECT set_id, items, {{ total("item_value") }} AS item_value, {{ total("basket_value") }} AS basket_value
    FROM {{ sets }}
    LEFT JOIN {{ sums }} USING (set_id)
    GROUP BY set_id, items
)

SELECT listed.* EXCLUDE (all_items), set_id, item_value, basket_value
FROM {{ rows }} AS listed
JOIN totals ON totals.items = listed.all_items
{% endmacro %}

{# Gives rules the value of their consequent in the baskets that hold both sides. The opportunity supposes that
   each basket that lacks the consequent spent on it what the mean basket with the antecedent does.
   In: rules (with set_id), id_atoms, sums. Out: the rules with consequent_value, opportunity. #}
{% macro opportunities(rules, id_atoms, sums) %}
WITH parts AS (
    SELECT DISTINCT rule_id, set_id, atom
    FROM (SELECT rowid AS rule_id, set_id, unnest(consequent) AS id FROM {{ rules }})
    JOIN {{ id_atoms }} USING (id)
),

totals AS (
    SELECT rule_id, {{ total("item_value") }} AS worth FROM parts JOIN {{ sums }} USING (set_id, atom) GROUP BY rule_id
)

SELECT
    rules.*,
    coalesce(worth, 0) AS consequent_value,
    coalesce((antecedent_count - count) * worth / antecedent_count, 0) AS opportunity
FROM {{ rules }} AS rules
LEFT JOIN totals ON rule_id = rules.rowid
{% endmacro %}

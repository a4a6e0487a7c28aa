{# From candidate rows to the result. `labels` is an `ItemLabels`, and `query` a `ResultQuery`. #}
{% from "pipeline/labels.sql" import labelled %}
{% from "rules/masks.sql" import all_have, hold %}

{# Rows with their group_id, group_value and baskets, if there are groups. OFFSET keeps the lists of the
   masks out of the join, which would copy them for every row. #}
{% macro with_group(rows, ids, labels) %}
{% if labels.groups %}
(
    SELECT own.*, labels.group_id, labels.group_value, labels.baskets
    FROM {{ rows }} AS own
    JOIN {{ labels.table }} AS labels ON labels.id = own.{{ ids }}[1]
    OFFSET 0
)
{%- else %}{{ rows }}{% endif %}
{%- endmacro %}

{# The itemsets that were asked for. In: sets, labels, question. Out: items, count, support, and any group. #}
{% macro itemsets(sets, labels, question) %}
SELECT *, count / {{ "baskets" if labels.groups else labels.baskets }} AS support
FROM {{ with_group(sets, "items", labels) }}
WHERE len(items) >= {{ question.min_length or 1 }}
{% if question.max_length %}
    AND len(items) <= {{ question.max_length }}
{% endif %}
{% if question.selection %}
    AND {{ all_have(3, "items", labels.table) }}
    AND {{ hold(question.selection.required, "items", labels.table) }}
{% endif %}
{% endmacro %}

{# The rules whose sides and lengths fit. Those that lack a required item are not `selected`, and stay only
   if other rules must be compared with them.
   In: rules, labels, question. Out: rules, with selected and any group. #}
{% macro fitting_rules(rules, labels, question) %}
{% set selection, masks = question.selection, labels.table %}
SELECT
    *,
    {% if selection %}
    {{ hold(selection.required, "antecedent || consequent", masks) }}
        {{ "AND len(antecedent) > 0" if selection.antecedent }} AS selected
    {% endif %}
FROM {{ with_group(rules, "consequent", labels) }}
WHERE true
{% if selection %}
    AND {{ all_have(1, "antecedent", masks) }}
    AND {{ all_have(2, "consequent", masks) }}
    {{ "AND selected" if not question.needs_general_rules }}
{% endif %}
{% if question.max_length %}
    AND len(antecedent) + len(consequent) <= {{ question.max_length }}
{% endif %}
{% if question.max_consequent %}
    AND len(consequent) <= {{ question.max_consequent }}
{% endif %}
{% endmacro %}

{# ORDER BY len(items), items with the length and the ids packed into words, if two words hold them. A
   longer key is no quicker.
   In: longest (list), bits (of an id). Out: the terms of an ORDER BY. #}
{% macro packed_order(longest, bits) %}
{% set in_word = 63 // bits %}
{% for places in range(longest + 1) | batch(in_word) if longest < 2 * in_word %}
{% for place in places %}
{{ " | " if not loop.first }}({{ "coalesce(items[%d], 0)::BIGINT" % place if place else "len(items)" }} << {{ bits * loop.revindex0 }})
{%- endfor %}{{ ", " if not loop.last }}
{% else %}
len(items), items
{% endfor %}
{% endmacro %}

{# The rows that meet some conditions. In: rows, conditions. Out: their columns. #}
{% macro passing(rows, conditions) %}FROM {{ rows }} WHERE {{ conditions | join(" AND ") }}{% endmacro %}

{# The itemset that a rule's sides make up. #}
{% macro itemset() %}list_sort(antecedent || consequent){% endmacro %}

{# A row's place among those that it is ranked with. #}
{% macro place(query) %}row_number() OVER (PARTITION BY {{ query.rankings | join(", ") }} ORDER BY {{ query.order }}){% endmacro %}

{# The rows that are listed, in no order: the best rule of each itemset, and the top of each ranking.
   In: query. Out: the columns of its rows. #}
{% macro best(query) %}
SELECT *
{% if query.one_per_itemset %}
FROM (FROM {{ query.rows }} QUALIFY row_number() OVER (PARTITION BY {{ itemset() }} ORDER BY {{ query.order }}) = 1)
{% else %}
FROM {{ query.rows }}
{% endif %}
{% if query.top and query.rankings %}
QUALIFY {{ place(query) }} <= {{ query.top }}
{% elif query.top %}
ORDER BY {{ query.order }}
LIMIT {{ query.top }}
{% endif %}
{% endmacro %}

{# Those rows in their order. In: query. Out: the query's columns. #}
{% macro ranked(query) %}
SELECT *{{ ", %s AS rank" % place(query) if query.per }}
FROM (
{{ best(query) }}
)
ORDER BY
    {{ "create_sort_key([group_value], 'ASC NULLS LAST')," if query.labels.groups }}
    {{ "len(%s), %s, rank" % (query.per, query.per) if query.per else query.order }}
{% endmacro %}

{# The result as users get it.
   In: query. Out: any group, the sides, the columns, any group's baskets, any ids of the sides. #}
{% macro labelled_rows(query) %}
{% set labels = query.labels %}
SELECT
    {% if labels.groups %}
    listed.group_value AS {{ query.group_column }},
    {% endif %}
    {% for side in query.sides %}
    {{ labelled("listed." ~ side, labels.table) }} AS {{ side }},
    {% endfor %}
    {{ query.columns | join(", ") }}{{ ", baskets" if labels.groups }}
    {% for side, name in query.id_columns.items() %}
    , {{ labelled("listed." ~ side, labels.source_ids) }} AS {{ name }}
    {% endfor %}
FROM (
{{ ranked(query) }}
) AS listed
{% endmacro %}

{# Rows that hold several items. #}

{# A line for each item of a row, and one NULL for a row with none.
   In: table, carried (columns), each (the exploding expression), item (what to make of one),
   whole (a value of the row, for `item` to use).
   Out: basket, item and the carried columns. Portable. #}
{% macro explode(table, carried, each, item, whole) %}
{% set rest %}{% for name in carried %}, {{ name }}{% endfor %}{% endset %}
SELECT basket, {{ item }} AS item{{ rest }}
FROM (SELECT basket, {{ each }} AS item, {{ whole }} AS whole{{ rest }} FROM {{ table }}) AS exploded
{% endmacro %}

{# A cell that spells no list, or one that NumPy has cut short with "...".
   In: table (item), pattern (of a list). Out: misfit. #}
{% macro unlisted(table, pattern) %}
SELECT first(item) AS misfit
FROM {{ table }}
WHERE NOT regexp_full_match(item, {{ pattern }}) OR regexp_matches(item, '[''\d,]\s\.\.\.[\s,]')
{% endmacro %}

{# Rows with a list in place of the text that spells it. NumPy puts spaces between elements and may
   wrap them, as in np.str_('tea'). A quoted element is respelt as JSON, to read its escapes.
   In: table (item and others), pattern (of a list). Out: its columns. #}
{% macro parsed(table, pattern) %}
{% set quoted %}''(?:[^''\\]|\\.)*''|"(?:[^"\\]|\\.)*"{% endset %}
SELECT * EXCLUDE (elements) REPLACE (list_transform(
    regexp_extract_all(
        CASE WHEN regexp_full_match(item, '\[[-+\d.e\s]*\]') THEN regexp_replace(elements, '\s+', ',', 'g')
            ELSE regexp_replace(elements, 'np\.\w+\(({{ quoted }}|[^()]*)\)', '\1', 'g') END,
        '{{ quoted }}|None\b|nan\b|(?:[\[(][^\])]*[\])]|[^,\s])(?:[\[(][^\])]*[\])]|[^,])*'
    ),
    lambda element: nullif(trim(CASE
        WHEN element IN ('None', 'nan', 'null', 'NULL') THEN NULL
        WHEN NOT regexp_full_match(element, '{{ quoted }}') THEN element
        WHEN NOT contains(element, '\') THEN element[2:-2]
        ELSE coalesce(TRY(('"' || replace(replace(replace(replace(replace(element[2:-2],
            '\\', '\u005c'), '\"', '"'), '"', '\"'), '\''', ''''), '\x', '\u00') || '"') ->> '$'), element[2:-2])
    END), '')
) AS item)
FROM (SELECT *, regexp_replace(item, '^(?:' || {{ pattern }} || ')$', '\1\2\3\4') AS elements FROM {{ table }})
{% endmacro %}

{# The stable key of each rule or itemset. Each item is hashed on its own, so no text needs an escape, and
   no collation decides the order. A category has no id, and goes by its name.
   In: rows, columns (any group, the sides, and any ids of the sides), is_grouped, sides (how many). Out: key. #}

{# A value as text. A number loses the zeros that end its fraction, which depend on its type. #}
{% macro word(value, kind) %}
{% if kind in ("float", "decimal") %}
regexp_replace(regexp_replace(CAST({{ value }} AS VARCHAR), '^(-?)\.', '\10.'), '\.0*$|(\.\d*[1-9])0+$', '\1')
{%- else %}
CAST({{ value }} AS VARCHAR)
{%- endif %}
{% endmacro %}

{% set lists = columns[1:] if is_grouped else columns %}
SELECT md5(concat(
    {% if is_grouped %}
    md5({{ word(columns[0], columns[0].kind) }}), ':',
    {% endif %}
    {% for side in lists[:sides] %}
    {% set ids = lists[sides + loop.index0] if lists[sides:] else side %}
    array_to_string(list_sort(list_transform(list_zip({{ ids }}, {{ side }}), lambda pair:
        md5(coalesce({{ word("pair[1]", ids.element.kind) }}, CAST(pair[2] AS VARCHAR)))
    ), 'ASC'), ''){{ ", '>'," if not loop.last }}
    {% endfor %}
)) AS key
FROM {{ rows }}

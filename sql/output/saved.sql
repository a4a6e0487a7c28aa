{# Reads a saved result. cell_types.sql finds the types of its cells. #}

{# The rows of a JSON or JSON Lines file. In: path (as a glob). Out: json. #}
{% macro json_objects(path) %}
SELECT CAST(json AS VARCHAR) AS json FROM read_json_objects('{{ path | replace("'", "''") }}')
{% endmacro %}

{# The members of JSON objects, each as JSON text.
   In: rows, columns (one, of objects), names. Out: a column for each name. #}
{% macro json_cells(rows, columns, names) %}
SELECT
{% for name in names %}
    nullif(CAST(members[{{ loop.index }}] AS VARCHAR), 'null') AS c{{ loop.index0 }},
{% endfor %}
FROM (
    SELECT json_extract({{ columns[0] }}, [
    {% for name in names %}
        '/{{ name | replace('~', '~0') | replace('/', '~1') | replace("'", "''") }}',
    {% endfor %}
    ]) AS members
    FROM {{ rows }}
)
{% endmacro %}

{# Saved cells as values again, which undoes `cell` and `json` of cells.sql.
   In: rows, columns, types. Out: the same columns. #}
{% macro typed(rows, columns, types) %}
SELECT
{% for cell in columns %}
    {% set type = types[loop.index0] %}
    {% if type.endswith('[]') %}
    from_json_strict({{ cell }}, '["{{ type[:-2] }}"]')
    {% else %}
    CAST(CASE WHEN starts_with({{ cell }}, '"') THEN json_extract_string({{ cell }}, '$')
        ELSE {{ cell }} END AS {{ type }})
    {% endif %}
        AS {{ cell }},
{% endfor %}
FROM {{ rows }}
{% endmacro %}

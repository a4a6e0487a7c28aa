{# A row for each filled cell; a NULL position stands for none, and keeps a basket in being.
   In: table, carried, texts (the cells), flags (for one-hot data: the words for no and yes, foreign
   ones for yes, and whether they were stated), mark (the likelier decimal mark of a file's text),
   numbers (position -> how to read its `cell`, where that is settled).
   Out: basket, position, cell, number (the cell, if it is one) and the carried columns. Portable. #}
{% from "read/values/text_values.sql" import any_number %}
{% set rest %}{% for name in carried %}, {{ name }}{% endfor %}{% endset %}
{% set whole = "[0-9]{1,99}" if flags else "(0|[1-9][0-9]{0,99})" %}
{% set number = "^[-+]?(" ~ whole ~ "([.][0-9]*)?|[.][0-9]+)([eE][-+]?[0-9]{1,2})?$" %}
{# Where the words for yes are stated, 1 may be no such word, so a yes becomes an empty cell. #}
{% set stated = flags and flags.stated %}
{% set yes = "''" if stated else "'1'" %}
{# The commonest ways to say no are dropped at once. #}
{% set filled = "cell NOT IN ('', '0', 'false', 'no')" if flags else "cell <> ''" %}
WITH exploded AS (
    SELECT basket{{ rest }}, {{ db.explode_with_places("cells", "cell", "position") }}
    FROM (SELECT basket, {{ db.row_array(texts) }} AS cells{{ rest }} FROM {{ table }}) AS packed
),

parted AS (
    SELECT
        basket,
        CASE WHEN {{ filled }} THEN CAST(position AS INTEGER) END AS position,
        CASE WHEN {{ filled }} THEN cell END AS cell{{ rest }}
    FROM exploded
    WHERE position = 0 OR {{ filled }}
),

worded AS (
{% if flags %}
    SELECT
        basket,
        CASE WHEN cell = '1' THEN position WHEN lower(trim(cell)) NOT IN ({{ flags.no }}) THEN position END AS position,
        CASE
            WHEN {{ "cell = '1' OR" if not stated }} lower(trim(cell)) IN ({{ flags.yes or "''" }}) THEN {{ yes }}
            WHEN {{ db.hex("trim(cell)") }} IN ({{ flags.foreign or "''" }}) THEN {{ yes }}
            ELSE trim(cell)
        END AS cell{{ rest }}
    FROM parted
{% else %}
    SELECT * FROM parted
{% endif %}
)

SELECT
    basket, position, cell,
    CASE
        WHEN cell = {{ yes }} THEN 1
{% if not stated %}
    {% for position, value in numbers.items() %}
        WHEN position = {{ position }} THEN {{ db.double(value) }}
    {% endfor %}
        WHEN ascii(cell) > ascii('9'){{ " AND ascii(right(cell, 1)) > ascii('9')" if mark }} THEN NULL
        WHEN {{ db.matches("cell", number) }} THEN {{ db.double("cell") }}
        {{ "ELSE " ~ any_number("cell", mark) if mark }}
{% endif %}
    END AS number{{ rest }}
FROM worded

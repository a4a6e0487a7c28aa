{# Delimited text, which only DuckDB reads. #}

{# A table function over regular files, with nothing guessed. With `bare_na`, NA is NULL unless it
   is in quotes, as R writes it.
   In: files, delimiter, width, bare_na, skip (lines), buffer (bytes), rejects (a table to make).
   Out: cell_0, cell_1 and so on. #}
{% macro scan(files, delimiter, width, bare_na, skip, buffer, rejects) %}
read_csv(
    {{ files }},
    auto_detect = false, hive_partitioning = false, header = false, skip = {{ skip }},
    delim = '{{ delimiter }}', quote = '"', escape = '"',
    {{ "nullstr = ['', 'NA'], allow_quoted_nulls = false," if bare_na }}
    columns = { {% for place in range(width) %}'cell_{{ place }}': 'VARCHAR', {% endfor %}},
    buffer_size = {{ buffer }}, max_line_size = {{ buffer }},
    rejects_table = '{{ rejects }}', rejects_scan = '{{ rejects }}_scans', rejects_limit = 1
)
{% endmacro %}

{# A row that a scan could not read. In: rejects. Out: file_path, error_type, csv_line. #}
{% macro first_reject(rejects) %}
SELECT file_path, CAST(error_type AS VARCHAR) AS error_type, csv_line
FROM {{ rejects }} JOIN {{ rejects }}_scans USING (scan_id, file_id)
LIMIT 1
{% endmacro %}

{# Text without some blanks around it, and NULL if nothing is left. Trimming is slow and seldom
   needed, so the ends are tested first. #}
{% macro trimmed(cell, blanks) %}
CASE WHEN {{ cell }} = ''{% for blank in blanks %} OR prefix({{ cell }}, '{{ blank }}') OR suffix({{ cell }}, '{{ blank }}'){% endfor %}

    THEN nullif(trim({{ cell }}, '{{ blanks }}'), '') ELSE {{ cell }} END
{%- endmacro %}

{# Files as one table of trimmed cells, NULL where empty.
   In: scans (each with the names of its columns), blanks (those that the files hold).
   Out: the named columns. #}
{% macro table(scans, blanks) %}
{% for scan, names in scans.items() %}
SELECT
    {% for name in names %}
    {% set cell = "cell_" ~ loop.index0 %}
    {{ trimmed(cell, blanks) if blanks or "nullstr" in scan else cell }} AS {{ name }},
    {% endfor %}
FROM {{ scan }}
{{ "UNION ALL BY NAME" if not loop.last }}
{% endfor %}
{% endmacro %}

{# Files with a basket a line.
   In: files (each a table of `content`, its columns' names, and the places that hold no items), items.
   Out: the named columns, and the list of items. #}
{% macro baskets(files, items) %}
{% for table, names, aside in files %}
SELECT
    {% for name in names %}
    content[{{ loop.index }}] AS {{ name }},
    {% endfor %}
    list_filter(content, lambda cell, place: cell IS NOT NULL{{ " AND place NOT IN " ~ aside if aside }}) AS {{ items }}
FROM {{ table }}
{{ "UNION ALL BY NAME" if not loop.last }}
{% endfor %}
{% endmacro %}

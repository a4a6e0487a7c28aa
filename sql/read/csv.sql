{# Regular CSV files, by DuckDB's reader, with nothing guessed.
   In: files, delimiter, header, names. Out: the named columns, as tidy text. #}
{% from "read/text.sql" import tidy %}
SELECT
{% for name in names %}
    {{ tidy("cell_" ~ loop.index) }} AS {{ name }},
{% endfor %}
FROM read_csv(
    {{ files }},
    auto_detect = false, hive_partitioning = false, header = {{ header | lower }},
    delim = '{{ delimiter }}', quote = '"', escape = '"',
    columns = { {% for name in names %}'cell_{{ loop.index }}': 'VARCHAR', {% endfor %}}
)

{# Reads a result back from a table. #}

{# The runs that wrote to a table. In: table (run_id, run_at). Out: id, written. Portable. #}
{% macro runs(table) %}
SELECT run_id AS id, max(run_at) AS written FROM {{ table }} GROUP BY run_id
{% endmacro %}

{# The rows of one run, or those that have no stamp.
   In: table, has_runs, run (its id in hexadecimal digits, or none), order (a column, or none).
   Out: its columns. Portable. #}
{% macro rows(table, has_runs, run, order) %}
SELECT *
FROM {{ table }}
{% if has_runs %}
WHERE run_id {{ "= " ~ db.unhex(run) if run else "IS NULL" }}
{% endif %}
{% if order %}
ORDER BY {{ order }}
{% endif %}
{% endmacro %}

{# A query that holds for a table, and not for a view. In: table. Out: rowid. #}
{% macro row_ids(table) %}SELECT rowid FROM {{ table }}{% endmacro %}

{# Where each row belongs. In: rows (sqlmine_place, ...), order (its terms). Out: sqlmine_place. #}
{% macro places(rows, order) %}
SELECT sqlmine_place FROM {{ rows }} ORDER BY {{ order | join(", ") }}
{% endmacro %}

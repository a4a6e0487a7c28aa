{# Parquet files.
   In: files, hive (whether folders named key=value give columns), joined (such columns to add where `hive` is
   off).
   Out: the files' columns, and those of the folders. #}
SELECT *{{ " EXCLUDE (sqlmine_file)" if joined }}
FROM read_parquet(
    {{ files }},
    union_by_name = true,
    can_have_nan = true  {# A footer's least and greatest values leave NaN out. #}
    {{ ", hive_partitioning = false" if not hive }}
    {{ ", filename = 'sqlmine_file'" if joined }}
)
{% if joined %}
JOIN (
    SELECT DISTINCT sqlmine_file, {{ joined | join(", ") }}
    FROM read_parquet({{ files }}, union_by_name = true, filename = 'sqlmine_file')
) USING (sqlmine_file)
{% endif %}

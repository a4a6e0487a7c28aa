{# Parquet files. In: files. Out: their columns. #}
SELECT * FROM read_parquet({{ files }}, union_by_name = true)

{# Constants as a column. In: texts (SQL literals). Out: cell. #}
SELECT unnest([{{ texts | join(", ") }}]) AS cell

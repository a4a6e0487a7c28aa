{# The ids that names have replaced. In: naming. Out: id, label. #}
SELECT id, label FROM {{ naming }} WHERE label <> id AND NOT excluded

{# A row that does not fit an ARFF file's attributes. In: rows (content, fits). Out: misfit. #}
SELECT first(content) AS misfit FROM {{ rows }} WHERE NOT fits

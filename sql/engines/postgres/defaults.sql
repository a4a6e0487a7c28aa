{# The columns that fill themselves, in a table given by its SQL name. Gives (name). #}
SELECT CAST(attname AS TEXT) AS name
FROM pg_attribute
WHERE attrelid = CAST(%s AS REGCLASS) AND (atthasdef OR attidentity <> '')

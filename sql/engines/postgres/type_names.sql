{# The SQL name of each type, from an array of type ids and one of their modifiers. #}
SELECT format_type(id, modifier) AS name
FROM unnest(CAST(%s AS OID[]), CAST(%s AS INTEGER[])) WITH ORDINALITY AS types (id, modifier, place)
ORDER BY place

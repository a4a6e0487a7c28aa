{# sets (items, count) -> those that are frequent #}
SELECT items, count FROM {{ sets }} WHERE count >= {{ least }}

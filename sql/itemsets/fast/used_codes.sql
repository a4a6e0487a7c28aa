{# The items that occur in some sets. sets (items), labels -> (code) #}
SELECT code FROM {{ labels }} WHERE id IN (SELECT unnest(items) FROM {{ sets }})

{# The codes that can still be frequent. labels -> (code) #}
SELECT code FROM {{ labels }} WHERE code >= {{ lowest }}

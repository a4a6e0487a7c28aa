{# Whether two antecedents of a level shared a key. best -> (found) #}
SELECT EXISTS (FROM {{ best }} WHERE misled) AS found

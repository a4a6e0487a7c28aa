{# The sets of one length. sets (items) -> (items) #}
SELECT items FROM {{ sets }} WHERE len(items) = {{ length }}

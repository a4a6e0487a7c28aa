{# The items of one search: all, or those of the threshold `least`.
   wanted -> (code, min_count, is_anchor) #}
SELECT code, min_count, {{ "mask & %d <> 0" % anchor if anchor else "false" }} AS is_anchor
FROM {{ wanted }}
{% if least %}
WHERE min_count = {{ least }}
{% endif %}

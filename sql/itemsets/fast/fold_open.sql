{# The rows of a state that are still to be decided, or one of several slices of them.
   An itemset's rows stay together, so slices can be folded apart. state -> state #}
SELECT problem, chosen, perfect, rest, skipped, weight
FROM {{ state }}
WHERE rest <> 0 AND (rest & {{ 2 ** position - 1 }}) = 0
{% if slice is not none %}
    {# The modulus differs by position, so that a slice can be sliced again. #}
    AND (chosen % 1000003 + problem) % {{ 1009 + 2 * position }} % {{ slices }} = {{ slice }}
{% endif %}

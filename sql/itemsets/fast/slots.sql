{# The slots of some problems, as the nodes of the next level: the `listed` ones, or one of several
   slices. `position` is a slot's bit in a fold; from the code `head` up, baskets have such bits already.
   links, listed (problem) or none -> nodes with (partner, position) #}
SELECT
    {% if listed %}
    (row_number() OVER (ORDER BY slot) - 1)::INTEGER AS node,
    ({{ "slot - min(slot) OVER (PARTITION BY parent)" if head is none else "partner - (%d)" % head }})::INTEGER AS position,
    {% else %}
    slot AS node,
    {% endif %}
    * EXCLUDE (slot, is_perfect)
FROM {{ links }}
WHERE slot IS NOT NULL
    AND {{ "parent IN (FROM %s)" % listed if listed else "hash(parent) %% %d = %d" % (slices, slice) }}

{# No row is on more lines than the commonest item of any class that it must have one of.
   labels, bits -> (part, lines) #}
SELECT
    part,
    least(max(lines){% for bit in bits %}, coalesce(max(lines) FILTER (mask & {{ bit }} <> 0), 0){% endfor %}) AS lines
FROM {{ labels }}
GROUP BY part

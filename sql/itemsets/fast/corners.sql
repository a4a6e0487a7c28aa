{# The smallest or the largest itemset of each cube. cubes -> (items, count) #}
SELECT list_sort({{ "chosen || perfect" if largest else "chosen" }}) AS items, count
FROM {{ cubes }}

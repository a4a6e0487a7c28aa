{# The closed sets that no earlier pass met. One with no extension item is maximal.
   closures -> (items, count, path, is_maximal) #}
SELECT items, count, path, len(extensions) = 0 AS is_maximal FROM {{ closures }} WHERE is_new

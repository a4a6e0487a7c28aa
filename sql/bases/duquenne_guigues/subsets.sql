{# What each growing set shares with each closed set just below its closure: its largest subsets of another
   closure.
   In: sets, covers, closed. Out: id (the set's rowid), codes. #}
SELECT sets.rowid AS id, list_filter(sets.codes, lambda item: list_contains(below.codes, item)) AS codes
FROM {{ sets }} AS sets
JOIN {{ covers }} AS covers ON covers.target = sets.closure
JOIN {{ closed }} AS below ON below.id = covers.source
{# A closed set that lies within the growing one has nothing to add. #}
WHERE sets.grown AND NOT list_has_all(sets.codes, below.codes)

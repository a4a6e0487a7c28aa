{# The minimal generators with one item more than `previous`: those whose every subset of that
   size is a generator of another closure. `parts` are the rowids of these subsets in `previous`,
   and `stem` is the one without the first item.
   In: previous (or none), moves. Out: codes, closure, stem, parts, implied (the closures of the parts). #}
{% from "bases/graph/lists.sql" import beyond %}
{% if previous %}
WITH candidates AS MATERIALIZED (
    SELECT previous.rowid AS stem, moves.item, moves.target AS closure
    FROM {{ previous }} AS previous
    JOIN {{ moves }} AS moves
        ON moves.source = previous.closure AND moves.item < coalesce(previous.codes[1], {{ beyond() }})
    WHERE moves.gain > 0
),

wanted AS (
    SELECT candidates.*, unnest(previous.parts) AS part
    FROM candidates
    JOIN {{ previous }} AS previous ON previous.rowid = candidates.stem
),

found AS (
    SELECT wanted.stem, wanted.item, list(other.rowid) AS parts, list(other.closure) AS implied
    FROM wanted
    JOIN {{ previous }} AS other ON other.stem = wanted.part AND other.codes[1] = wanted.item
    WHERE other.closure <> wanted.closure
    GROUP BY ALL
)

SELECT
    [candidates.item] || previous.codes AS codes,
    candidates.closure,
    candidates.stem,
    list_append(found.parts, candidates.stem) AS parts,
    list_append(found.implied, previous.closure) AS implied
FROM candidates
JOIN {{ previous }} AS previous ON previous.rowid = candidates.stem
LEFT JOIN found ON found.stem = candidates.stem AND found.item = candidates.item
WHERE coalesce(len(found.parts), 0) = len(previous.codes)
{% else %}
SELECT []::INTEGER[] AS codes, 0 AS closure, NULL::BIGINT AS stem, []::BIGINT[] AS parts, []::INTEGER[] AS implied
{% endif %}

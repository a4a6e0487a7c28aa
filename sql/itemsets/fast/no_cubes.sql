{# An empty table of cubes. A cube is the itemset `chosen` with any subset of `perfect`, all with
   one count. `turn` and `node` name it for the search below it. For closed.sql, `steps` has a key
   for each item that was chosen outside a fold, taken together with its twins. #}
SELECT
    0 AS turn,
    0 AS node,
    0::BIGINT AS count,
    []::INTEGER[] AS chosen,
    []::INTEGER[] AS perfect,
    []::UBIGINT[] AS steps
{{ "LIMIT 0" if not root }}

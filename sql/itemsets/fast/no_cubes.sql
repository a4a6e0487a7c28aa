{# An empty table of cubes. A cube is the itemset `chosen` with any subset of `perfect`, all with
   one count. The first `splits` chosen items were picked by splitting, the others by the fold. #}
SELECT []::INTEGER[] AS chosen, []::INTEGER[] AS perfect, 0::BIGINT AS count, 0 AS splits
LIMIT 0

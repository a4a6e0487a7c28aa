{# baskets (members), trie -> (members: in all the baskets, codes: in the trie) #}
SELECT
    (SELECT CAST(coalesce(sum(cardinality(members)), 0) AS BIGINT) FROM {{ baskets }}) AS members,
    (SELECT count(DISTINCT code) FROM {{ trie }}) AS codes

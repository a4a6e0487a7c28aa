{# What a FIMI or SPMF file holds. In: lines (line, role).
   Out: how many baskets, empty lines, comments and names; words (baskets with an item that is
   no plain whole number); other (a line of a sequence, utility or comma-separated file). #}
SELECT
    count(*) FILTER (role = 'basket') AS baskets,
    count(*) FILTER (role = 'empty') AS empty,
    count(*) FILTER (role = 'comment') AS comments,
    count(*) FILTER (role = 'name') AS names,
    count(*) FILTER (worded) AS words,
    first(rtrim(line)) FILTER (
        CASE WHEN role = 'basket' AND (worded OR contains(line, '-2'))
            THEN regexp_full_match(rtrim(line), '.* -1 +-2|[0-9 ]+:[0-9.]+:[0-9. ]+|[0-9 ]+([,;][0-9 ]*)+')
        END
    ) AS other
FROM (
    SELECT
        *,
        role = 'basket'
            AND NOT regexp_full_match(line || ' ', '((0|-?[1-9][0-9]{0,17}) +)+') AS worded
    FROM {{ lines }}
)

{# tally -> (sets: the frequent ones with the empty set, exact: the exact rules) #}
SELECT sum(sets) AS sets, sum(splits - sets) AS exact FROM {{ tally }}

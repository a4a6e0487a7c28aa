{# tally -> (rules) #}
SELECT coalesce(sum(rules), 0) AS rules FROM {{ tally }}

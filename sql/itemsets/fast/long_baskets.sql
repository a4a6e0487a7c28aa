{# The baskets of `cut` items or more. baskets (members, weight?) -> baskets #}
SELECT * FROM {{ baskets }} WHERE cardinality(members) >= {{ cut }}

{# groups -> (baskets), by part #}
SELECT baskets FROM {{ groups }} ORDER BY part

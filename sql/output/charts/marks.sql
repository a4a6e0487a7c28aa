{# In: spots.  Out: mark, for each rule in its order. #}
SELECT mark FROM {{ spots }} ORDER BY position

{# What the taxonomy calls each item. In: called (word, label). Out: key, item. #}
SELECT word AS key, label AS item FROM {{ called }}

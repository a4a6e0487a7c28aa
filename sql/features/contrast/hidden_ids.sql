{# The ids that labels hide, and that could not be taken for a name. In: names (item_id, label). Out: word. #}
SELECT {{ db.plain("item_id") }} AS word FROM {{ names }}
EXCEPT
SELECT label FROM {{ names }}

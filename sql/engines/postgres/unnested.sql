{# Rows from one parameter for each column, an array of texts.
   In: types.  Out: a column of each type. #}
SELECT
{% for kind in types %}
    CAST(unnest(CAST(${{ loop.index }} AS TEXT[])) AS {{ kind }}){{ "," if not loop.last }}
{% endfor %}

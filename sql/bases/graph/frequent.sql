{# The frequent sets with one item more than `previous`. In: previous (or none), moves. Out: codes, closure. #}
{% if previous %}
SELECT [moves.item] || previous.codes AS codes, moves.target AS closure
FROM {{ previous }} AS previous
JOIN {{ moves }} AS moves ON moves.source = previous.closure AND moves.item < previous.codes[1]
{% else %}
SELECT [item] AS codes, target AS closure FROM {{ moves }} WHERE source = 0
{% endif %}

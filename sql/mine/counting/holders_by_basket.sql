{# Takes each basket down the trie of candidates, as the papers' hash tree does. There is a row for each basket
   that holds a candidate and, for a matrix, for each item of that basket.
   In: packed (`Lists`), columns (and the trie and depth of walk.sql). Out: set_id, code, latest, weight. Portable. #}
{% set baskets %}
(SELECT 0 AS basket, members, {{ "weight" if packed.weighted else "1 AS weight" }} FROM {{ packed.table }}) AS baskets
{%- endset %}
SELECT set_id, {{ db.explode("members") if columns else "latest" }} AS code, latest, weight
FROM (
    {% filter indent %}{% include "mine/counting/walk.sql" %}{% endfilter +%}
) AS holders

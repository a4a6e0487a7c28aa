{# Takes each basket down the trie of candidates, as the papers' hash tree does.
   packed (members, weight?), trie -> (set_id, code, latest, weight): a row for each basket that
   holds a candidate and, for a matrix, each item of that basket #}
{% set baskets %}
(SELECT 0 AS basket, members, {{ "weight" if weighted else "1 AS weight" }} FROM {{ packed }}) AS baskets
{%- endset %}
SELECT set_id, {{ db.explode("members") if columns else "latest" }} AS code, latest, weight
FROM (
    {% filter indent %}{% include "counting/walk.sql" %}{% endfilter +%}
) AS holders

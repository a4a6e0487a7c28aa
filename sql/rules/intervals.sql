{# Two-sided 95% intervals. They are NULL where a share has no trials. #}
{% set Z = 1.959963984540054 %}

{# The "low" or the "high" end of Wilson's score interval for a share. Each is the root of one quadratic, in the
   form that subtracts nothing. #}
{% macro wilson(end, hits, trials) %}
{% set k, n = "(%s)::DOUBLE" % hits, "nullif(%s, 0)::DOUBLE" % trials %}
{% set far = "(2 * %s + %r + %r * sqrt(%r + 4 * %s * (%s - %s) / %s))" % (k, Z ** 2, Z, Z ** 2, k, n, k, n) %}
{% if end == "low" %}
(2 * {{ k }} * {{ k }} / ({{ n }} * {{ far }}))
{%- else %}
CASE WHEN {{ k }} = {{ n }} THEN 1 ELSE {{ far }} / (2 * ({{ n }} + {{ Z ** 2 }})) END
{%- endif %}
{% endmacro %}

{# A share's square, less the square of its distance to one end of its interval. #}
{% macro reduced(end, hits, trials) %}
({{ wilson(end, hits, trials) }} * (2 * {{ hits }} / {{ trials }} - {{ wilson(end, hits, trials) }}))
{%- endmacro %}

{# One end of the interval of a rule's confidence, or of its lift. The lift is the confidence over the
   consequent's support, and its interval is recovered from theirs (MOVER-R; Donner and Zou, 2012).
   In: name (such as lift_low), baskets. Out: an expression over a rule's counts. #}
{% macro bound(name, baskets) %}
{% set measure, end = name.split("_") %}
{% if measure == "confidence" %}
{{ wilson(end, "count", "antecedent_count") }}
{% else %}
{% set above = reduced(end, "count", "antecedent_count") %}
{% set below = reduced("high" if end == "low" else "low", "consequent_count", baskets) %}
{% set product = "(count / antecedent_count * consequent_count / %s)" % baskets %}
{% set root = "(%s + sqrt(greatest(%s ** 2 - %s * %s, 0)))" % (product, product, above, below) %}
CASE WHEN antecedent_count > 0 AND consequent_count > 0 THEN
    {{ "if(count = 0, 0, %s / %s)" % (above, root) if end == "low" else "%s / %s" % (root, below) }}
END
{% endif %}
{% endmacro %}

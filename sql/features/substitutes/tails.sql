{# The chance that a pair meets so seldom. `pairs` has the columns of short.sql. #}
{% set TRIALS = "least(first_count, second_count)" %}

{% macro log_choose(n, k) %}(lgamma({{ n }} + 1) - lgamma({{ k }} + 1) - lgamma({{ n }} - ({{ k }}) + 1)){% endmacro %}

{# The chance of exactly this count, given the counts of the two items. #}
{% macro log_hypergeometric() %}
{{ log_choose("first_count", "count") }}
    + {{ log_choose("baskets - first_count", "second_count - count") }}
    - {{ log_choose("baskets", "second_count") }}
{%- endmacro %}

{# The chance of exactly this count, if each basket with the rarer item had the same chance to hold the other. #}
{% macro log_binomial() %}
{{ log_choose(TRIALS, "count") }}
    + count * ln(expected / {{ TRIALS }})
    + ({{ TRIALS }} - count) * ln(1 - expected / {{ TRIALS }})
{%- endmacro %}

{# The tables for Fisher's test. The columns are swapped, since few baskets with both items are many with the
   first alone.
   In: pairs. Out: id, a, b, c, d. #}
{% macro cells(pairs) %}
SELECT
    rowid AS id,
    first_count - count AS a,
    count AS b,
    baskets - first_count - second_count + count AS c,
    second_count - count AS d
FROM {{ pairs }}
{% endmacro %}

{# The binomial's lower tail. A sum of the months' hypergeometric counts is a sum of unequal coin tosses, whose
   tail is at most this from one below the mean (Hoeffding, 1956). The tail is summed by Horner's rule as a multiple
   of its last term, from where the terms are under e^-50 of that.
   In: pairs. Out: id, log_p. #}
{% macro binomial(pairs) %}
SELECT
    rowid AS id,
    least({{ log_binomial() }} + ln(list_reduce(
        list_transform(
            range(greatest(count - ceil(10 * sqrt(expected))::BIGINT - 20, 1), count + 1),
            lambda k: k * ({{ TRIALS }} - expected) / (({{ TRIALS }} - k + 1) * expected)
        ),
        lambda total, ratio: 1 + ratio * total,
        1::DOUBLE
    )), 0) AS log_p
FROM {{ pairs }}
{% endmacro %}

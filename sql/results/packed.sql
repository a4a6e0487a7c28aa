{# The terms of ORDER BY len(items), items for lists of up to `longest` ids of so many `bits`. The
   length and the ids are packed into words, if two hold them: a longer key is no quicker. #}
{% set in_word = 63 // bits %}
{% for places in range(longest + 1) | batch(in_word) if longest < 2 * in_word %}
{% for place in places %}
{{ " | " if not loop.first }}({{ "coalesce(items[%d], 0)::BIGINT" % place if place else "len(items)" }} << {{ bits * loop.revindex0 }})
{%- endfor %}{{ ", " if not loop.last }}
{% else %}
len(items), items
{% endfor %}

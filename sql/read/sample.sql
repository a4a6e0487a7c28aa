{# A source's first rows. In: source, columns (name -> expression), rows. Out: those columns. #}
{% with where = none %}{% include "read/select.sql" %}{% endwith %}
LIMIT {{ rows }}

{# What sqlmine asks PostgreSQL about itself. Each %s or $1 is bound by the driver. #}

{# Sets an array of settings to an array of values, until the transaction ends.
   In: nothing. Out: name, before, after. #}
{% macro configure() %}
SELECT
    name,
    current_setting(name) AS before,
    set_config(name, wanted, true) AS after
FROM unnest(CAST(%s AS TEXT[]), CAST(%s AS TEXT[])) AS settings (name, wanted)
{% endmacro %}

{# The SQL names of an array of type ids, with an array of their modifiers. In: nothing. Out: name. #}
{% macro type_names() %}
SELECT format_type(id, modifier) AS name
FROM unnest(CAST(%s AS OID[]), CAST(%s AS INTEGER[])) WITH ORDINALITY AS types (id, modifier, place)
ORDER BY place
{% endmacro %}

{# The columns that fill themselves, in a table given by its SQL name. In: nothing. Out: name. #}
{% macro defaults() %}
SELECT CAST(attname AS TEXT) AS name
FROM pg_attribute
WHERE attrelid = CAST(%s AS REGCLASS) AND (atthasdef OR attidentity <> '')
{% endmacro %}

{# The other roles that have a right to a table, which is given by its SQL name. In: nothing. Out: name (as SQL). #}
{% macro grantees() %}
SELECT DISTINCT CASE WHEN grantee = 0 THEN 'PUBLIC' ELSE CAST(CAST(grantee AS REGROLE) AS TEXT) END AS name
FROM pg_class
CROSS JOIN aclexplode(relacl)
WHERE oid = CAST(%s AS REGCLASS) AND grantee <> relowner
{% endmacro %}

{# Rows from an array of texts for each column. In: types. Out: a column of each type. #}
{% macro unnested(types) %}
SELECT
{% for kind in types %}
    CAST(unnest(CAST(${{ loop.index }} AS TEXT[])) AS {{ kind }}){{ "," if not loop.last }}
{% endfor %}
{% endmacro %}

{# Finds the items that the terms of a selection mean. A term grants or denies bits of the items' masks. #}

{# What each item answers to. An alias, such as an id, counts unless it is something's name.
   In: labels, names (id, name; or none), aliases (word, id). Out: id, name. #}
{% macro names(labels, names, aliases) %}
WITH own AS (
    {{ "FROM %s" % names if names else "SELECT id, %s AS name FROM %s" % (db.plain("item"), labels) }}
)

FROM own
UNION ALL
SELECT id, word FROM {{ aliases }} WHERE word NOT IN (SELECT name FROM own)
{% endmacro %}

{# What each term matches. A term that is a name is never taken as a pattern.
   In: terms, labels, names. Out: term, id, grants, denies. #}
{% macro hits(terms, labels, names) %}
WITH exact AS (
    SELECT term, id, grants, denies FROM {{ terms }} JOIN {{ names }} ON name = text
),

patterns AS (
    FROM {{ terms }} ANTI JOIN exact USING (term) WHERE pattern IS NOT NULL
)

FROM exact
UNION
SELECT term, id, grants, denies
FROM patterns
JOIN {{ labels }} ON CAST(item AS VARCHAR) LIKE pattern ESCAPE '\'
{% endmacro %}

{# The first terms that match nothing, each with a name that is much like it, if there is one.
   In: terms, hits, names. Out: option, text, nearest. #}
{% macro missed(terms, hits, names) %}
WITH missed AS (
    SELECT DISTINCT term, option, text FROM {{ terms }} ANTI JOIN {{ hits }} USING (term)
    ORDER BY term LIMIT 10
),

likeness AS (
    SELECT term, name, jaro_winkler_similarity(lower(text), lower(name)) AS score
    FROM missed, {{ names }}
)

SELECT option, text, first(name ORDER BY score DESC, name) AS nearest
FROM missed
LEFT JOIN likeness ON likeness.term = missed.term AND score > 0.85
GROUP BY missed.term, option, text
ORDER BY missed.term
{% endmacro %}

{# Gives each label its mask.
   In: labels, hits, free (the sides that take any item). Out: the labels with mask. #}
{% macro marked(labels, hits, free) %}
SELECT labels.*, ({{ free }} | coalesce(hits.grants, 0)) & (~coalesce(hits.denies, 0)) AS mask
FROM {{ labels }} AS labels
LEFT JOIN (
    SELECT id, bit_or(grants) AS grants, bit_or(denies) AS denies FROM {{ hits }} GROUP BY id
) AS hits USING (id)
{% endmacro %}

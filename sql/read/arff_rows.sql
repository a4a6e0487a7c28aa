{# The data rows of an ARFF file, in words. In: table (content), width.
   Out: content; fits; words, of a dense row; places (from 0) and words, of a sparse one. #}
{% set quoted = "''(?:[^''\\\\]|\\\\.)*''" ~ '|"(?:[^"\\\\]|\\\\.)*"' %}
WITH split AS (
    SELECT
        content,
        list_filter(
            regexp_extract_all(content, '{{ quoted }}|%.*|[^\s,{}%''"]+|[{}''"]'),
            lambda word: NOT starts_with(word, '%')
        ) AS words
    FROM {{ table }}
    WHERE NOT regexp_matches(content, '(?i)^\s*(%|$|@(relation|attribute|data)\b)')
),

parted AS (
    SELECT
        content,
        coalesce(words[1] = '{' AND words[-1] = '}', false) AS sparse,
        if(sparse, list_transform(words[2:-2:2], lambda word: TRY_CAST(word AS INTEGER)), NULL) AS places,
        if(sparse, words[3:-2:2], words) AS cells
    FROM split
)

SELECT
    content,
    NOT list_has_any(cells, ['{', '}', '''', '"']) AND CASE
        WHEN sparse THEN len(places) = len(cells) AND len(places)
            = list_unique(list_filter(places, lambda place: place BETWEEN 0 AND {{ width - 1 }}))
        ELSE len(cells) = {{ width }}
    END AS fits,
    places,
    list_transform(cells, lambda word: CASE
        WHEN word[1] IN ('''', '"') THEN regexp_replace(word[2:-2], '\\(.)', '\1', 'g')
        WHEN word <> '?' THEN word
    END) AS words
FROM parted

{# A ledger's sets are (name, items, count): the text of their group, and the sorted texts of their items. #}
{% from "features/state/days.sql" import DATE, named, with_first_day %}

{# The text of each id. In: labels, grouped. Out: id, group_id, name (of its group), word. #}
{% macro words(labels, grouped) %}
SELECT id, group_id, {{ db.plain("group_value" if grouped else "NULL") }} AS name, {{ db.plain("item") }} AS word
FROM {{ labels }}
{% endmacro %}

{# The text of each group. In: groups. Out: name. #}
{% macro groups(groups) %}SELECT {{ db.plain("group_value") }} AS name FROM {{ groups }} ORDER BY group_id{% endmacro %}

{# Sets of ids as a ledger's. In: sets (items, count), words, longest. Out: name, items, count. #}
{% macro in_words(sets, words, longest) %}
SELECT
    (SELECT list(name ORDER BY id) FROM {{ words }})[items[1]] AS name,
    list_sort(list_select((SELECT list(word ORDER BY id) FROM {{ words }}), items)) AS items,
    count
FROM {{ sets }}
{% if longest %}
WHERE len(items) <= {{ longest }}
{% endif %}
{% endmacro %}

{# A ledger's sets in ids, if all their items still occur.
   In: sets (with number), words, min_count. Out: number, group_id, items, count. #}
{% macro in_ids(sets, words, min_count) %}
WITH members AS (
    SELECT number, name, count, len(items) AS size, unnest(items) AS word FROM {{ sets }} WHERE count >= {{ min_count }}
)

SELECT number, min(group_id) AS group_id, list_sort(list(id)) AS items, min(count) AS count
FROM members
JOIN {{ words }} AS words ON words.word = members.word AND words.name IS NOT DISTINCT FROM members.name
GROUP BY number
HAVING count(*) = min(size)
{% endmacro %}

{# The sets that reach their group's threshold. In: sets, counts (group_id, min_count), longest. Out: items, count. #}
{% macro frequent(sets, counts, longest) %}
SELECT items, count
FROM {{ sets }}
JOIN {{ counts }} USING (group_id)
WHERE count >= min_count{{ " AND len(items) <= %d" % longest if longest }}
{% endmacro %}

{# The ledger's number of each set of a trie. In: sets (number, items), trie (set_id, items). Out: number. #}
{% macro numbers(sets, trie) %}SELECT number FROM {{ trie }} JOIN {{ sets }} USING (items) ORDER BY set_id{% endmacro %}

{# Each line with the day of its basket.
   In: lines, is_spread (whether a basket may have lines on several). Out: the lines with day. Portable. #}
{% macro dated(lines, is_spread) %}
SELECT basket, item{{ ", weight" if lines.weighted }}, {{ "first_day" if is_spread else DATE }} AS day
FROM {{ "(%s)" % with_first_day(lines) if is_spread else lines }} AS lines
{% endmacro %}

{# The count of each set on each day where it occurs.
   In: holders (set_id, day, weight), days (name, place). Out: place, set_id, count. Portable. #}
{% macro cells(holders, days) %}
SELECT days.place, counts.set_id, counts.count
FROM (
    SELECT day, set_id, CAST(sum(weight) AS BIGINT) AS count FROM {{ holders }} AS holders GROUP BY day, set_id
) AS counts
JOIN {{ days }} AS days ON days.name = {{ named("counts.day") }}
WHERE counts.count > 0
{% endmacro %}

{# The cells of so many days from one on. In: cells, start, days. Out: place, set_id, count. Portable. #}
{% macro some(cells, start, days) %}
SELECT place, set_id, count FROM {{ cells }} WHERE place >= {{ start }} AND place < {{ start + days }}
{% endmacro %}

{# The watched sets, with the excess of the changed days added.
   In: watched, found (in those days), kept, groups (name, slack). Out: name, items, count. #}
{% macro watching(watched, found, kept, groups) %}
SELECT name, items, sum(count)::BIGINT AS count
FROM (
    FROM {{ watched }}
    UNION ALL
    SELECT found.name, found.items, found.count - groups.slack
    FROM {{ found }} AS found
    JOIN {{ groups }} AS groups ON groups.name IS NOT DISTINCT FROM found.name
    ANTI JOIN {{ kept }} AS kept ON kept.items = found.items AND kept.name IS NOT DISTINCT FROM found.name
)
GROUP BY name, items
{% endmacro %}

{# What each item is mined as. In: items (code, item), paths (code, node), labels. Out: name, items, count (0). #}
{% macro paths(items, paths, labels) %}
SELECT {{ db.plain("items.item") }} AS name, list_sort(list(nodes.word)) AS items, 0 AS count
FROM {{ items }} AS items
LEFT JOIN {{ paths }} USING (code)
LEFT JOIN (SELECT DISTINCT node, {{ db.plain("item") }} AS word FROM {{ labels }}) AS nodes USING (node)
GROUP BY name
{% endmacro %}

{# Whether an item is mined as something else than it was. In: before, now (paths). Out: found. #}
{% macro moved(before, now) %}
SELECT count(*) AS found FROM {{ before }} AS one JOIN {{ now }} AS other USING (name) WHERE one.items <> other.items
{% endmacro %}

{# The words that are the text of no item. In: words (word), items (item). Out: word. #}
{% macro gone(words, items) %}
SELECT word FROM {{ words }} ANTI JOIN {{ items }} AS items ON {{ db.plain("items.item") }} = word
{% endmacro %}

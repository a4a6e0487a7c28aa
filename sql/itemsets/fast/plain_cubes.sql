{# Each frequent set as a cube of its own. sets (items, count) -> cubes #}
SELECT items AS chosen, []::INTEGER[] AS perfect, count, len(items) AS splits FROM {{ sets }}

{# parted -> (items, count) #}
SELECT items, count FROM {{ parted }} WHERE part = {{ part }}

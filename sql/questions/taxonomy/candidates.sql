{# The cells that may name an item. Among pairs, a parent may too. In: cells, pairs. Out: word. #}
SELECT DISTINCT unnest([cell_0{{ ", cell_1" if pairs }}]) AS word FROM {{ cells }}

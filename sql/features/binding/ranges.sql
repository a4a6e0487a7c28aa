{# Lines, and one more for each range that holds a line's number.
   In: lines (item, position, number), columns (all of theirs), ranges (position, label, low, high).
   Out: those columns. Portable. #}
SELECT {{ columns | join(", ") }} FROM {{ lines }}
UNION ALL
SELECT {% for name in columns %}{{ "ranges.label" if name == "item" else "lines." ~ name }}{{ ", " if not loop.last }}{% endfor %}

FROM {{ lines }} AS lines
JOIN {{ ranges }} AS ranges ON ranges.position = lines.position AND lines.number >= ranges.low AND lines.number < ranges.high

{# Lines, and one more for each range that holds a line's number. Runs on every engine.
   In: lines (item, position, number), columns (all of theirs), ranges (position, label, low, high).
   Out: those columns. #}
SELECT {{ columns | join(", ") }} FROM {{ lines }}
UNION ALL
SELECT {% for name in columns %}{{ "spans.label" if name == "item" else "lines." ~ name }}{{ ", " if not loop.last }}{% endfor %}

FROM {{ lines }} AS lines
JOIN {{ ranges }} AS spans ON spans.position = lines.position AND lines.number >= spans.low AND lines.number < spans.high

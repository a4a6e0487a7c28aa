{# The time of the newest line, and the database's own. A line from the future is a mistake, and must not
   make old data look new; a day's grace allows for time zones.
   In: lines (time). Out: newest, now. Portable. #}
{% set now = db.timestamp("current_timestamp") %}
SELECT {{ db.timestamp("max(lines.time)") }} AS newest, {{ now }} AS now
FROM {{ lines }} AS lines
WHERE lines.time <= {{ now }} + INTERVAL '1' DAY

{# A change could have gone either way, so the tail is doubled. tested (id, log_p) -> the same #}
SELECT id, least(log_p + ln(2), 0) AS log_p FROM {{ tested }}

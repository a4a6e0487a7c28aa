{# The current transaction, which outlasts a statement only if a caller began it. Out: id. #}
SELECT txid_current() AS id

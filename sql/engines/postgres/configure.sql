{# Sets settings, from an array of names and one of values, until the transaction ends.
   Gives (name, before, after). #}
SELECT
    name,
    current_setting(name) AS before,
    set_config(name, wanted, true) AS after
FROM unnest(CAST(%s AS TEXT[]), CAST(%s AS TEXT[])) AS settings (name, wanted)

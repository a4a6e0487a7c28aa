{# The rows of a JSON or JSON Lines file.
   In: path (as a glob).  Out: json. #}
SELECT CAST(json AS VARCHAR) AS json FROM read_json_objects('{{ path | replace("'", "''") }}')

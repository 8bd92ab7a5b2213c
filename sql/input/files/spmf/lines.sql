{# Reads an SPMF file. A row is one line, NULL if it is empty.
   The delimiter is a noncharacter, so no line is split; strict mode is off to allow mixed line ends. #}
select cast(ordinality as integer) as number, line
from read_csv(
    {{ file.sql }},
    auto_detect = false, header = false, delim = chr(65535), quote = '', escape = '', strict_mode = false,
    hive_partitioning = false, compression = {{ file.compression }},
    max_line_size = {{ file.line_limit }}, buffer_size = {{ file.line_limit }}, columns = {line: 'varchar'}
) with ordinality

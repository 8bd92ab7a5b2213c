{# Reads nothing. It fails if the format is not valid. #}
select try_strptime('', {{ format | literal }}) as time

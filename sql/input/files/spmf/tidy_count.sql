{# Reads the lines and the events made of them. The one row has how many lines gave events, and how many had to.
   Empty lines at the end do not count; one in the middle does, since it would shift the ids. #}
select
    (select count({{ "*" if form.name == "single_items" else "distinct id" }}) from {{ events }} where time = 1),
    (select max(number) from {{ t.spmf_lines }} where line is not null)

-- The Decisions sheet's first column holds an action, or the number of the suggestion to confirm.
create or replace temp macro choice_in(decision) as
case when regexp_matches(decision, '^[123](\.0*)?$') then cast(left(decision, 1) as integer) end;

create or replace temp macro action_in(decision, own_key) as
case
    when choice_in(decision) is not null then 'match'
    when decision is not null then decision
    when own_key is not null then 'match'
    else '(undecided)'
end;

create or replace temp macro records_in(decision, own_key, suggested) as
case
    when choice_in(decision) is null then own_key
    when own_key is not null then error('The row has both a suggestion and a record_key. Keep one.')
    else coalesce(suggested[choice_in(decision)], error('The row has no records for that suggestion.'))
end;

-- The meaning of a provider's word in the `gateway_words` seed. The loader needs it to check a row. The models look
-- the word up again, so that a later edit of the seed applies to imported lines too.
-- The words are in a variable because a subquery in the macro would be copied for every row and every call.
set variable gateway_words = (  -- noqa: PRS
    select coalesce(map(list(word_list || ':' || word), list(meaning)), map()) from seed_gateway_words
);

create or replace temp macro gateway_meaning(list_name, written) as
map_extract_value(getvariable('gateway_words'), list_name || ':' || gateway_word(written));

create or replace temp macro line_type_of(list_name, written) as
if(written is null, null, coalesce(gateway_meaning(list_name, written), 'other'));

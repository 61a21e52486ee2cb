-- The meaning of a provider's word in the `gateway_words` seed. The loader needs it to check a row. The models look
-- the word up again, so that a later edit of the seed applies to imported lines too.
create or replace temp macro gateway_meaning(list_name, written) as
list_extract(map_extract(
    (select map(list(seed.word_list || ':' || seed.word), list(seed.meaning)) from seed_gateway_words as seed),
    list_name || ':' || gateway_word(written)
), 1);

create or replace temp macro line_type_of(list_name, written) as
if(written is null, null, coalesce(gateway_meaning(list_name, written), 'other'));

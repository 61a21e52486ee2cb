-- Without the list, every line would post to suspense.
select distinct
    format(
        'The word list {} has no rows in seeds/gateway_words.csv. If it is one of Bridgehead''s, rename that seed, '
        || 'run `loader init` for a new copy, and add your own rows to the copy.',
        word_list
    ) as finding
from sent
where word_list not in (select seed.word_list from seed_gateway_words as seed)

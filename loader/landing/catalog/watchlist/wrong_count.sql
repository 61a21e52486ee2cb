select format('The file states {:,} entries, but has {:,}.', max(stated_count), count_if(name_type = 'primary'))
from accepted
group by list_name
having max(stated_count) != count_if(name_type = 'primary')

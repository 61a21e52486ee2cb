-- Time zones as gateways name them: `Europe/Oslo`, `Oslo`, `Pacific Time (US & Canada)` or `PDT`. Letters that stand
-- for several zones, such as CST and IST, are left out. The lines of such a file keep the day that it gives.
create or replace temp table zone_names as
with abbreviations (letters, zone_name) as (

    values
    ('hst', 'Etc/GMT+10'), ('akst', 'Etc/GMT+9'), ('pst akdt', 'Etc/GMT+8'), ('pdt mst', 'Etc/GMT+7'),
    ('mdt', 'Etc/GMT+6'), ('cdt est', 'Etc/GMT+5'), ('edt', 'Etc/GMT+4'), ('adt brt', 'Etc/GMT+3'),
    ('wet', 'Etc/GMT'), ('bst', 'Etc/GMT-1'), ('cest sast', 'Etc/GMT-2'), ('eest', 'Etc/GMT-3'),
    ('hkt sgt awst', 'Etc/GMT-8'), ('jst', 'Etc/GMT-9'), ('aest', 'Etc/GMT-10'), ('aedt', 'Etc/GMT-11'),
    ('nzst', 'Etc/GMT-12'), ('nzdt', 'Etc/GMT-13'),
    -- Adyen has written CET in summer too.
    ('cet', 'Europe/Amsterdam')

),

labelled as (

    select
        unnest([lower(name), replace(lower(split_part(name, '/', 2)), '_', ' ')]) as label,
        name as zone_name
    from pg_timezone_names()
    -- The signs in names such as `Etc/GMT+1` are the reverse of the usual ones, and WEST is not Brazil's west.
    where regexp_full_match(name, '\w+/[A-Za-z_/]+') and not ends_with(name, '/West')
    union all
    select
        unnest(string_split(letters, ' ')) as label,
        zone_name
    from abbreviations

)

select
    label,
    max(zone_name) as zone_name
from labelled
group by label;

set variable zone_names = (select map(list(label), list(zone_name)) from zone_names);  -- noqa: PRS

create or replace temp macro zone_named(written) as
map_extract_value(getvariable('zone_names'), regexp_replace(lower(written), ' time \(.*', ''));

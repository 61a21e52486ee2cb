-- Staging calls these too, while the figures are still text.
create or replace temp macro figure(written) as cast(written as decimal(18, 4));

create or replace temp macro in_units(written) as
cast(cast(written as decimal(18, 4)) * cast(10000 as decimal(19, 0)) as bigint);

create or replace temp macro spelled(worked_out) as regexp_replace(cast(figure(worked_out) as varchar), '00?$', '');

create or replace temp macro is_unbooked(status) as
regexp_matches(
    status,
    'pending|processing|scheduled|authori[sz]|declined|reverted|cancel|failed|rejected|deleted|denied|expired'
    || '|^(test|informational|pdng|hold|on hold|offen)$|vorgemerkt|en attente|à venir|pendiente|in behandeling'
);

-- Release 0.2.0 archived OFX files with their card numbers. The next pull looks through the files of these runs.
create table ops.runs_to_mask as
select distinct run_id from ops.import_files
where removed_at is null;

select
    (
        select coalesce(offering_name, offering_id) from bi.dim_offerings
        where organization_id = $organization and offering_key = $offering
    ) as offering,
    (
        select coalesce(channel_name, channel_id) from bi.dim_channels
        where organization_id = $organization and channel_key = $channel
    ) as channel

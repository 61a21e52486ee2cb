select
    sales.*,
    channels.channel_name
from sales
left join bi.dim_channels as channels on sales.channel_key = channels.channel_key

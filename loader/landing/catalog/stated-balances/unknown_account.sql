-- A misspelled name would make a second account, with a balance and no lines.
select
    format(
        'Line {} names an account that has no imported line in {}. '
        || 'Check its name and currency, or import its lines first.',
        min(_line), currency_code
    ) as finding
from (
    select
        _line,
        account_type,
        if(account_type = 'bank', bank_account(account_id), lower(account_id)) as account_name,
        currency_code
    from accepted
) as stated
anti join accounts_with_lines using (account_type, account_name, currency_code)
group by account_type, account_name, currency_code
order by min(_line)

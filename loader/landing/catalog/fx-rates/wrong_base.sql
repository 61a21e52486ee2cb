select format('Line {} prices a currency in itself at other than 1, so the base is wrong.', min(_line)) as finding
from accepted
where base_currency_code = quote_currency_code and rate != 1
having count(*) > 0

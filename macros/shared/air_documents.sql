{#
What an air document is, by its transaction code in IATA's DISH standard. Memos post to the journal, and sales are
compared with their tickets. The codes are fixed by the standard, so they are not in a seed that could be edited.
#}
{% macro document_kind(code) -%}
    case
        when {{ code }} in ('TKTT', 'EMDA', 'EMDS') then 'sale'
        when {{ code }} in ('RFND', 'RFNC') then 'refund'
        when {{ matches(code, '(ACM|ACN|SPC).?|SSAC') }} then 'credit memo'
        when {{ matches(code, '(ADM|ADN|SPD|SSA).?') }} then 'debit memo'
        else 'other'
    end
{%- endmacro %}


{% macro is_memo(code) -%}
    {{ document_kind(code) }} in ('debit memo', 'credit memo')
{%- endmacro %}

{# Whether any of a row's status codes, of which it may have several, is among these. #}
{% macro has_code(status, codes) -%}
    {{ matches(status, '(.*; )?(' ~ codes ~ ')(;.*)?') }}
{%- endmacro %}


{# A flight that any passenger still holds is not cancelled. #}
{% macro segment_status(status) -%}
    case
        when {{ has_code(status, 'FLOWN|B') }} then 'flown'
        when {{ has_code(status, 'NO.?SHOW') }} then 'no show'
        when {{ has_code(status, 'CONFIRMED|TICKETED|HK|KK|KL|TK|RR|GK|PK|OK|K|T') }} then 'confirmed'
        when {{ has_code(status, 'WAITLISTED|HL|TL|UU|US|WL') }} then 'waitlisted'
        when {{ has_code(status, 'REQUESTED|PENDING|NN|HN|PN|TN|RQ') }} then 'requested'
        when {{ has_code(status, 'CANCELL?ED|DENIED|XX|HX|UN|UC|NO|X') }} then 'cancelled'
        else 'unknown'
    end
{%- endmacro %}


{% macro is_cancelled_order(status) -%}
    coalesce({{ has_code(status, 'CANCELL?ED.*|XX|X') }}, false)
{%- endmacro %}


{% macro has_travel_documents() -%}
    {{ has_imported(['travel-documents']) }}
{%- endmacro %}

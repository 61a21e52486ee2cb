{# Spark has no function that strips accents. Each group is a lower-case letter, then its accented forms. #}
{% macro spark__without_accents(text) -%}
    {%- set groups = [
        'aàáâãäåāăąǎǟǡǻȁȃȧḁạảấầẩẫậắằẳẵặ bḃḅḇ cçćĉċčḉ dďḋḍḏḑḓ eèéêëēĕėęěȅȇȩḕḗḙḛḝẹẻẽếềểễệ fḟ gĝğġģǧǵḡ',
        'hĥȟḣḥḧḩḫẖ iìíîïĩīĭįǐȉȋḭḯỉị jĵǰ kķǩḱḳḵ lĺļľḷḹḻḽ mḿṁṃ nñńņňǹṅṇṉṋ',
        'oòóôõöōŏőơǒǫǭȍȏȫȭȯȱṍṏṑṓọỏốồổỗộớờởỡợ pṕṗ rŕŗřȑȓṙṛṝṟ sśŝşšșṡṣṥṧṩ tţťțṫṭṯṱẗ',
        'uùúûüũūŭůűųưǔǖǘǚǜȕȗṳṵṷṹṻụủứừửữự vṽṿ wŵẁẃẅẇẉẘ xẋẍ yýÿŷȳẏẙỳỵỷỹ zźżžẑẓẕ æǣǽ øǿ ſẛ ʒǯ',
        'αάἀἁἂἃἄἅἆἇὰ\u1f71ᾀᾁᾂᾃᾄᾅᾆᾇᾰᾱᾲᾳᾴᾶᾷ εέἐἑἒἓἔἕὲ\u1f73 ηήἠἡἢἣἤἥἦἧὴ\u1f75ᾐᾑᾒᾓᾔᾕᾖᾗῂῃῄῆῇ',
        'ιΐίϊἰἱἲἳἴἵἶἷὶ\u1f77\u1fbeῐῑῒ\u1fd3ῖῗ οόὀὁὂὃὄὅὸ\u1f79 ρῤῥ υΰϋύὐὑὒὓὔὕὖὗὺ\u1f7bῠῡῢ\u1fe3ῦῧ',
        'ωώὠὡὢὣὤὥὦὧὼ\u1f7dᾠᾡᾢᾣᾤᾥᾦᾧῲῳῴῶῷ аӑӓ гѓ еѐёӗ жӂӝ зӟ ийѝӣӥ кќ оӧ уўӯӱӳ чӵ ыӹ эӭ ії ѵѷ әӛ өӫ',
        '\u0627\u0622\u0623\u0625 \u0648\u0624 \u064a\u0626 \u06c1\u06c2 \u06d2\u06d3 \u06d5\u06c0',
        'うゔ かが きぎ くぐ けげ こご さざ しじ すず せぜ そぞ ただ ちぢ つづ てで とど はばぱ ひびぴ ふぶぷ へべぺ ほぼぽ ウヴ カガ キギ クグ ケゲ コゴ サザ',
        'シジ スズ セゼ ソゾ タダ チヂ ツヅ テデ トド ハバパ ヒビピ フブプ ヘベペ ホボポ ワヷ ヰヸ ヱヹ ヲヺ'
    ] | join(' ') -%}
    {%- set accented, plain = [], [] -%}
    {%- for group in groups.split(' ') -%}
        {%- do accented.append(group[1:]) -%}
        {%- do plain.append(group[0] * (group | length - 1)) -%}
    {%- endfor -%}
    regexp_replace(translate({{ text }}, '{{ accented | join }}', '{{ plain | join }}'), r'\p{M}', '')
{%- endmacro %}

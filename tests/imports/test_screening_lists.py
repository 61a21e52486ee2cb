"""Watchlists as their publishers write them. Every name is made up."""

import pytest

from support.imports import imported, submit

SDN = (
    '7,"QUILLFEATHER MARINE, S.A.",-0- ,"ONE] [TWO",-0- ,-0- ,-0- ,-0- ,-0- ,-0- ,-0- ,-0- \r\n'
    '8,"VORLAK, Imre","individual","ONE",-0- ,-0- ,-0- ,-0- ,-0- ,-0- ,-0- ,"DOB 1970."\r\n\x1a'
)
ALT = '7,1,"aka","QF MARINE",-0- \r\n\x1a'
SDN_XML = """<sdnList xmlns="{}">
<publshInformation><Publish_Date>{}</Publish_Date><Record_Count>{}</Record_Count></publshInformation>
<sdnEntry><uid>8</uid><firstName>Imre</firstName><lastName>VORLAK</lastName>
<sdnType>Individual</sdnType><programList><program>ONE</program><program>TWO</program></programList>
<akaList><aka><uid>2</uid><category>weak</category><lastName>THE HERON</lastName></aka>
<aka><uid>3</uid><category>strong</category><lastName>WORLAK</lastName><firstName>Emre</firstName></aka>
</akaList><dateOfBirthList><dateOfBirthItem><dateOfBirth>1970</dateOfBirth></dateOfBirthItem>
</dateOfBirthList></sdnEntry></sdnList>"""
OLD = "http://tempuri.org/sdnList.xsd"
NEW = "https://sanctionslistservice.ofac.treas.gov/api/PublicationPreview/exports/XML"
UN = """<CONSOLIDATED_LIST dateGenerated="2026-02-03T00:00:09Z"><INDIVIDUALS><INDIVIDUAL>
<FIRST_NAME>TAVI</FIRST_NAME><THIRD_NAME> OKONDRA</THIRD_NAME>
<REFERENCE_NUMBER>XXi.1</REFERENCE_NUMBER><NAME_ORIGINAL_SCRIPT>Тави Окондра</NAME_ORIGINAL_SCRIPT>
<INDIVIDUAL_ALIAS><QUALITY>Low</QUALITY><ALIAS_NAME>Tavo</ALIAS_NAME></INDIVIDUAL_ALIAS>
<INDIVIDUAL_ALIAS><QUALITY/><ALIAS_NAME/></INDIVIDUAL_ALIAS></INDIVIDUAL></INDIVIDUALS>
<ENTITIES><ENTITY><FIRST_NAME>BRINDLE FRONT</FIRST_NAME><REFERENCE_NUMBER>XXe.1</REFERENCE_NUMBER>
<ENTITY_ALIAS><QUALITY>a.k.a.</QUALITY><ALIAS_NAME>BF</ALIAS_NAME></ENTITY_ALIAS></ENTITY>
</ENTITIES></CONSOLIDATED_LIST>"""


def send(product, text, *options):
    (path := product.folder / "list").write_bytes(text.encode())
    return submit(product, "watchlist", path, *options)


def read(product, text, columns):
    result = send(product, text, "--dry-run").ok().json
    assert result["quarantined"] == []
    return [tuple(row[column] for column in columns.split()) for row in result["rows"]]


def test_ofacs_tables_are_read_without_a_header(pulled):
    assert read(pulled, SDN, "listing_id listed_name listing_type programs listing_remarks") == [
        ("7", "QUILLFEATHER MARINE, S.A.", "entity", "ONE; TWO", None),
        ("8", "VORLAK, Imre", "individual", "ONE", "DOB 1970."),
    ]
    assert read(pulled, ALT, "list_name file_part listing_id listed_name name_type") == [
        ("ofac-sdn", "aliases", "7", "QF MARINE", "alias")
    ]


@pytest.mark.parametrize("namespace", [OLD, NEW])
def test_ofacs_xml_is_read_with_its_aliases(pulled, namespace):
    text = SDN_XML.format(namespace, "02/03/2026", 1)
    assert read(
        pulled, text, "listing_id listed_name name_type listing_remarks published_date"
    ) == [
        ("8", "VORLAK, Imre", "primary", "DOB 1970", "2026-02-03"),
        ("8", "THE HERON", "weak alias", None, None),
        ("8", "WORLAK, Emre", "alias", None, None),
    ]


def test_the_uns_list_is_read_with_its_aliases(pulled):
    assert read(pulled, UN, "list_name listing_id listed_name name_type listing_type") == [
        ("un", "XXi.1", "TAVI OKONDRA", "primary", "individual"),
        ("un", "XXe.1", "BRINDLE FRONT", "primary", "entity"),
        ("un", "XXi.1", "Tavo", "weak alias", None),
        ("un", "XXe.1", "BF", "alias", None),
        ("un", "XXi.1", "Тави Окондра", "alias", None),
    ]


@pytest.mark.parametrize(
    ("text", "code", "said"),
    [
        (SDN_XML.format(OLD, "02/03/2026", 900), "IMPORT_TOTAL_MISMATCH", "900 entries, but has 1"),
        (UN[:-40], "IMPORT_SCHEMA_MISMATCH", "not valid XML"),
        ('7,1,-0- ,"Port","Nowhere",-0- \r\n\x1a', "IMPORT_SCHEMA_MISMATCH", "holds addresses"),
        (ALT[:-1] * 60 + '8,2,"aka"', "IMPORT_TOTAL_MISMATCH", "Line 61 ends early"),
        ("Imre Vorlak,a,b,c,d\n", "VALUE_INVALID", "is not one from OFAC"),
        ("name\nImre Vorlak\n", "IMPORT_SCHEMA_MISMATCH", "lacks list_name"),
    ],
)
def test_a_file_that_is_no_whole_list_is_refused(pulled, text, code, said):
    result = send(pulled, text)
    assert (result.json["error"]["code"], said in result.output) == (code, True)
    assert pulled.query("from raw.import_watchlist") == []


def test_a_list_far_shorter_than_the_last_is_held_until_overridden(pulled):
    def names(count, list_name="own"):
        return [{"list": list_name, "name": f"Person {n}"} for n in range(count)]

    imported(pulled, "watchlist", names(100))
    imported(pulled, "watchlist", names(95))
    imported(pulled, "watchlist", names(3, "another"))
    assert "has 60 entries, and would replace 95" in submit(pulled, "watchlist", names(60)).output
    imported(pulled, "watchlist", names(60), "--accept-mismatch", "Many were delisted")
    imported(pulled, "watchlist", names(59))


def test_an_older_edition_is_held(pulled):
    send(pulled, SDN_XML.format(NEW, "02/03/2026", 1)).ok()
    result = send(pulled, SDN_XML.format(NEW, "01/03/2026", 1))
    assert "is of 2026-01-03, and would replace the edition of 2026-02-03" in result.output


def test_a_decision_needs_one_party_a_reviewer_and_a_reason(pulled):
    row = {"customer_id": "007", "screened_name": "A B", "list": "un", "listing_id": "1"}
    row |= {"decision": "Cleared", "who": "Compliance", "why": "Too young"}
    rows = [row, row | {"why": ""}, row | {"customer_id": ""}, row | {"decision": "", "who": ""}]
    result = submit(pulled, "screening-decisions", rows, "--dry-run").json
    assert [(each["_line"], each["_reason"]) for each in result["quarantined"]] == [
        (3, "A decision needs reviewed_by and review_note."),
        (4, "It needs a customer_id or a supplier_id, and not both."),
    ]
    both = submit(pulled, "screening-decisions", [row, row | {"decision": "confirmed"}])
    assert "Lines 2 and 3 decide one candidate both ways." in both.output

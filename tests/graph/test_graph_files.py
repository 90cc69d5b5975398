import bz2
import gzip
import json
import lzma
from datetime import date

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from helpers import dump
from newspath_engine import NewspathError
from newspath_engine.graph.ids import id_of, iri_of
from newspath_engine.graph.names import name_key
from newspath_engine.lab.loopback import serving
from wikimedia import BRANTWICK, OFFICE, QUILLMERE, TILDA, world

EX = "https://register.example.org/"
RDF, RDFS = "http://www.w3.org/1999/02/22-rdf-syntax-ns#", "http://www.w3.org/2000/01/rdf-schema#"
PREFIXES = f"""@prefix : <{EX}> . @prefix rdfs: <{RDFS}> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
PREFIX skos: <http://www.w3.org/2004/02/skos/core#>
@prefix wd: <http://www.wikidata.org/entity/> . @prefix wdt: <http://www.wikidata.org/prop/direct/> .
"""
SAME_GRAPH = {
    "ttl": f'\ufeff{PREFIXES}:asa a :Person ; rdfs:label "Åsa Lind" ; :age 51 ;\n  :worksFor :Daily_Pike .',
    "nt": f'<{EX}asa> <{RDFS}label> "Åsa Lind"@en .\r\n<{EX}asa> <{RDF}type> <{EX}Person> .\r\n'
    f"<{EX}asa> <{EX}worksFor> <{EX}Daily_Pike> .",
    "rdf": f'<!DOCTYPE r [<!ENTITY e "{EX}">]><r:RDF xmlns:r="{RDF}" xmlns:s="{RDFS}" xmlns:e="{EX}">'
    '<e:Person r:about="&e;asa"><s:label>Åsa Lind</s:label><e:worksFor r:resource="&e;Daily_Pike"/>'
    "</e:Person></r:RDF>",
    "jsonld": json.dumps(
        {
            "@id": "asa",
            "@type": "Person",
            f"{RDFS}label": "Åsa Lind",
            "worksFor": {"@id": "Daily_Pike"},
            "@context": {"@vocab": EX, "@base": EX},
        }
    ),
}


@pytest.fixture
def load(library, tmp_path):
    def imported(name, content, **options):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return library.sources.add(tmp_path / name, **options)

    return imported


def said_of(library, *names):
    matches = library.graph.named([name_key(name) for name in names]).values()
    facts = library.graph.facts_around({match.entity.id for listed in matches for match in listed})
    ends = library.graph.entities({end for fact in facts for end in (fact.head, fact.tail)})
    return {
        " ".join(filter(None, (ends[f.head].label, f.label, ends[f.tail].label, f.period))) for f in facts
    }


@pytest.mark.parametrize(
    ("syntax", "ending", "packed"),
    [
        ("ttl", "", bytes),
        ("nt", ".gz", gzip.compress),
        ("rdf", ".bz2", bz2.compress),
        ("jsonld", ".xz", lzma.compress),
    ],
)
def test_every_syntax_gives_the_same_graph_without_classes_or_literals(library, load, syntax, ending, packed):
    report = load(f"register.{syntax}{ending}", packed(SAME_GRAPH[syntax].encode()))
    assert (report.name, report.entities, report.facts, report.skipped) == ("register", 2, 1, 0)
    assert said_of(library, "Asa Lind") == {"Åsa Lind works for Daily Pike"}
    assert library.graph.entities([f"{EX}asa"])[f"{EX}asa"].type == "PER"


def test_rdf_meets_wikidata_ids_and_understands_aliases_inverses_and_sameness(library, load):
    turtle = """
        wd:Q4547 wdt:P108 :pike . :pike rdfs:label "Gäddan"@sv, "Daily Pike"@en ; skos:altLabel "Pike Daily" .
        :owns owl:inverseOf :ownedBy ; rdfs:label "owns" . :asa :owns :pike . :pike :ownedBy :asa, :bo .
        :craig owl:sameAs wd:Q4547 ; rdfs:label "D. W. Craig" ; :owns :yacht ; :knows [ :age 3 ] ."""
    load("register.ttl", PREFIXES + turtle)
    assert said_of(library, "Pike Daily") == {
        "Daniel Craig employer Daily Pike",
        "asa owns Daily Pike",
        "bo owns Daily Pike",
    }
    assert {"Daniel Craig owns yacht", "Casino Royale cast member Daniel Craig"} <= said_of(
        library, "D. W. Craig"
    )
    (fact,) = library.graph.facts_among(["Q4547", f"{EX}yacht"])
    assert fact.head == "Q4547" and library.graph.entities([f"{EX}owns"]) == {}


@pytest.mark.parametrize(
    "bad", ["<urn:a> <urn:p> <urn:b c> .", '<urn:a> <urn:p> "open .', "<urn:a> <urn:p> <urn:b .", "\xff"]
)
@pytest.mark.parametrize("syntax", ["nt", "ttl"])
def test_a_bad_line_is_reported_by_number_and_the_rest_loads(load, syntax, bad):
    lines = [f"<urn:a> <urn:p> <urn:n{number}> ." for number in range(700)]
    lines[600] = bad + ("" if bad.endswith(".") else " .")
    report = load(f"register.{syntax}", "\n".join(lines).encode("latin-1"))
    assert report.facts == 699 and [line for line, _ in report.bad_lines] == [601]
    assert str(report).endswith("Skipped 1 bad line: 601.")


def test_a_bad_line_in_a_long_statement_costs_only_itself(library, load):
    turtle = ''':a :p <b c> ;
        :p :one ; # A comment.
        :p nowhere:x ;
        rdfs:comment """A sentence.
        # Another.""" ;
        :p :two .
:a :p :three
:a :p :four .'''
    report = load("register.ttl", PREFIXES + turtle)
    assert said_of(library, "a") == {"a p one", "a p two", "a p three", "a p four"}
    assert [line for line, _ in report.bad_lines] == [4, 6, 10]


def test_nothing_that_a_file_refers_to_is_fetched(library, load):
    asked, before = [], dump(library.path)
    with serving(lambda request: (asked.append(request.path), request.reply({}))) as address:
        for name, content in {
            "a.jsonld": json.dumps({"@context": address, "@id": "urn:a", "urn:p": {"@id": "urn:b"}}),
            "b.rdf": SAME_GRAPH["rdf"].replace(f'"{EX}">]', f'SYSTEM "{address}">]'),
        }.items():
            with pytest.raises(NewspathError, match="never fetched"):
                load(name, content)
        assert dump(library.path) == before
        load("c.ttl", f"{PREFIXES}:o owl:imports <{address}> . :a :p <{address}> .")
    assert asked == []


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("cut.rdf", SAME_GRAPH["rdf"][:-8], "Line 1 .* not valid XML"),
        ("cut.jsonld", SAME_GRAPH["jsonld"][:-8], "not valid JSON-LD"),
        ("cut.nt.gz", gzip.compress(SAME_GRAPH["nt"].encode())[:-12], "damaged"),
        ("grows.rdf", '<!DOCTYPE r [<!ENTITY a "ha"><!ENTITY b "&a;&a;">]><r/>', "too large"),
        ("notes.ttl", "Dear diary.", "Nothing in .* line 1"),
        ("wide.csv", "a,b,c,d\ne,f,g,h\n", "three columns"),
        ("book.xlsx", "a,b,c", "damaged"),
        ("book.ods", "", "as .xlsx or CSV"),
    ],
)
def test_a_file_that_cannot_be_trusted_is_refused_whole(library, load, name, content, cause):
    before = dump(library.path)
    with pytest.raises(NewspathError, match=cause):
        load(name, content)
    assert dump(library.path) == before


def test_a_dump_is_filtered_by_sitelinks_and_keeps_dates(library, load):
    entities = world()
    entities[OFFICE]["sitelinks"] = entities[TILDA]["sitelinks"]
    lines = ["[", *(json.dumps(entity) + "," for entity in entities.values()), '{"type": "item", "id', "]"]
    report = load("latest-all.json.gz", gzip.compress("\n".join(lines).encode()), min_sitelinks=35)
    assert (report.entities, report.bad_lines[0][0]) == (2, 9) and "Left out 4 items" in report.notes[0]
    assert said_of(library, "Tilda Varnhagen") == {
        "Tilda Varnhagen position held Warden of the Harbour 2005–2021, from 2023"
    }
    assert library.graph.entities([QUILLMERE, BRANTWICK]) == {}
    assert library.sources.get("latest-all").licence == "CC0 1.0"


TYPED = {"Åsa Lind employer Pike, Perch & Co", "Åsa Lind sits on the board of Quillmere"}


@pytest.mark.parametrize(
    ("content", "encoding"),
    [
        ('My list\nÅsa Lind,employer,"Pike, Perch & Co"\nasa lind, sits on the board of ,Quillmere', "utf-8"),
        ("Subject;Predicate;Object\r\nÅsa Lind;Employer;Pike, Perch & Co\r\n;;\r\n{}", "cp1252"),
        ("My register\n\n\tName\tRole\tFirm\n\tÅsa Lind\tP108\tPike, Perch & Co\n\t{}", "utf-16"),
        (
            'tail,notes,relation,head\r"Pike,\nPerch & Co",x,employer,Åsa Lind\r'
            "Quillmere,,sits on the board of,ÅSA LIND",
            "utf-8-sig",
        ),
        ("| head | relation | tail |\n|--|--|--|\n| Åsa Lind | employer | Pike, Perch & Co |\n|{}|", "utf-8"),
    ],
    ids=["bare", "excel", "titled", "reordered", "markdown"],
)
def test_a_table_as_people_type_it_gives_the_same_facts(library, load, content, encoding):
    mark = max(";\t|", key=content.count)
    content = content.format(mark.join(("Åsa Lind", "sits on the board of", "Quillmere")))
    report = load("register.csv", content.encode(encoding))
    assert (report.facts, report.skipped) == (2, 0) and said_of(library, "Asa Lind") == TYPED


def test_a_tables_bad_rows_are_reported_and_its_doubts_and_dates_are_kept(library, load):
    rows = [
        "head,relation,tail,start,end,status",
        "Ann,chairs,Delmar,2005,31/12/2021",
        "Ann,owns",
        '"Ann,owns,X',
    ]
    rows += ["Ann,bribed,Bo,,,Alleged", "Ann,owns,Pike,Perch,,,Co", "Ann,advises,Microsoft,43850,present"]
    report = load("register.csv", "\n".join(rows))
    assert [line for line, _ in report.bad_lines] == [3, 4, 6] and "“Microsoft”" in report.notes[-1]
    facts = {f.label: (f.status, f.period, f.source) for f in library.graph.facts_around(["name:ann"])}
    assert facts == {
        "chairs": ("asserted", "2005–2021", "register"),
        "bribed": ("claimed", "", "register"),
        "advises": ("asserted", "from 2020", "register (matched by name)"),
    }
    assert library.graph.facts_among(["name:ann", "Q2283"])


def test_every_sheet_of_a_workbook_is_read(library, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["From", "Relationship", "To", "Since"])
    book.active.append(["Åsa Lind", "employer", "Pike", date(2019, 3, 1)])
    book.create_sheet("More").append([None, "Åsa Lind", "sued", 3663])
    book.create_sheet("Notes").append(["Ask Bo."])
    book.save(tmp_path / "register.xlsx")
    assert "Notes" in library.sources.add(tmp_path / "register.xlsx").notes[-1]
    assert said_of(library, "Asa Lind") == {"Åsa Lind employer Pike from 2019", "Åsa Lind sued 3663"}


@given(st.text(min_size=1))
def test_any_id_comes_back_from_its_iri(id_):
    assert id_of(iri_of(id_)) == id_


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(list(SAME_GRAPH)), st.integers(0, 400), st.integers(0, 9), st.binary(max_size=3))
def test_a_damaged_file_never_crashes_the_import(library, load, syntax, at, lost, noise):
    sound, before = SAME_GRAPH[syntax].encode(), len(library.sources.all())
    try:
        report = load(f"damaged.{syntax}", sound[:at] + noise + sound[at + lost :])
    except NewspathError as error:
        assert "\n" not in str(error) and len(library.sources.all()) == before
    else:
        assert len(library.sources.all()) == before + (not report.already_there)


@pytest.mark.parametrize("syntax", SAME_GRAPH)
def test_reading_can_be_cancelled_inside_any_parser(library, load, syntax):
    def cancel(share):
        if 0.02 < share < 0.46:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        load(f"register.{syntax}", SAME_GRAPH[syntax], progress=cancel)
    assert len(library.sources.all()) == 1


@pytest.mark.parametrize(
    ("typed", "status", "held"),
    [
        *((doubt, "claimed", "from 2005") for doubt in ("suspected", "Not confirmed", "not denied", "yes?")),
        ("unknown", "claimed", "from 2005"),
        ("Refuted", "denied", "from 2005"),
        ("Active", "asserted", "from 2005"),
        ("former", "asserted", "2005–?"),
    ],
)
def test_only_a_status_that_is_known_to_affirm_gives_a_fact(library, load, typed, status, held):
    load("tips.csv", f"head,relation,tail,start,status,source\nAnn,paid,Bo,2005,{typed},ledger".encode())
    (hop,) = library.graph.facts_around(["name:ann"])
    assert (hop.label, hop.status, hop.period, hop.source) == ("paid", status, held, "tips (ledger)")


@pytest.mark.parametrize(
    "table",
    [
        "Person,Company,Role\nAnn,Delmar,chair",
        "Relation,Who,Whom\nchair,Ann,Delmar",
        "To,Link,Who\nDelmar,chair,Ann",
    ],
)
def test_a_header_of_three_columns_may_name_only_the_relation(library, load, table):
    assert load("roles.csv", table.encode()).facts == 1
    assert [(f.label, f.tail) for f in library.graph.facts_around(["name:ann"])] == [("chair", "name:delmar")]


def test_years_under_from_and_to_are_not_entities(library, load):
    rows = "\nAnn,chair,Delmar,2005,1 May 2021\nBo,chair,Delmar,2021-05-02,present"
    with pytest.raises(NewspathError, match="header with head"):
        load("roles.csv", f"Person,Role,Company,From,To{rows}".encode())
    load("roles.csv", f"Subject,Role,Object,From,To{rows}".encode())
    assert {f.period for f in library.graph.facts_around(["name:delmar"])} == {"2005–2021", "from 2021"}

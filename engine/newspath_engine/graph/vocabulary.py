"""What the usual RDF terms mean to us, in files and on endpoints alike."""

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
OWL = "http://www.w3.org/2002/07/owl#"
SKOS = "http://www.w3.org/2004/02/skos/core#"
FOAF = "http://xmlns.com/foaf/0.1/"
DCT = "http://purl.org/dc/terms/"
DBO = "http://dbpedia.org/ontology/"


def schema_org(*names: str) -> list[str]:
    return [f"{scheme}://schema.org/{name}" for name in names for scheme in ("http", "https")]


# Best first.
LABELS = (f"{RDFS}label", f"{SKOS}prefLabel", f"{FOAF}name", *schema_org("name"), f"{DCT}title")
ALIASES = (f"{SKOS}altLabel", *schema_org("alternateName"))
DESCRIPTIONS = (*schema_org("description"), f"{DCT}description", f"{DBO}description", f"{RDFS}comment")
TYPES = (f"{RDF}type", "P31")
SUBCLASS = (f"{RDFS}subClassOf", "P279")
SAME = (f"{OWL}sameAs", f"{OWL}equivalentProperty")
INVERSE = f"{OWL}inverseOf"

# Housekeeping, and links to pages and pictures: none of these joins two things in the world.
NOT_RELATIONS = (
    *(RDF, RDFS, OWL, "http://www.w3.org/ns/prov#wasDerivedFrom", "http://wikiba.se/"),
    *(f"{SKOS}{name}" for name in ("inScheme", "exactMatch", "closeMatch")),
    *(f"{FOAF}{name}" for name in ("homepage", "page", "depiction", "img", "mbox", "isPrimaryTopicOf")),
    *(f"{FOAF}primaryTopic", f"{DCT}subject", f"{DCT}license", "http://creativecommons.org/ns#"),
    *schema_org("url", "image", "logo", "sameAs", "license", "mainEntityOfPage"),
    *(f"{DBO}wikiPage", f"{DBO}thumbnail", "http://purl.org/linguistics/gold/"),
)
_PAGES_AND_PICTURES = ("http://commons.wikimedia.org/", "http://www.wikidata.org/.well-known/")
_WEB_PAGES = {"P856", "P953", "P973", "P1065", "P1324", "P1581", "P1709", "P2699", "P2888"}
_LONGEST_DESCRIPTION = 250


def is_relation(predicate: str) -> bool:
    """Given as an id. What is left of Wikidata's own IRIs describes statements rather than things."""
    return (
        not predicate.startswith((*NOT_RELATIONS, "http://www.wikidata.org/")) and predicate not in _WEB_PAGES
    )


def is_thing(id_: str) -> bool:
    return not id_.startswith(_PAGES_AND_PICTURES)


def fit_of(language: str | None) -> int:
    """How well text in this language serves, as a digit."""
    if not language or language == "mul":
        return 7
    return 9 if language.partition("-")[0] == "en" else 3


def is_english(language: str | None) -> bool:
    return fit_of(language) > 3


def brief(description: str) -> str:
    line = " ".join(description.split())
    return line if len(line) <= _LONGEST_DESCRIPTION else line[:_LONGEST_DESCRIPTION].rpartition(" ")[0] + "…"

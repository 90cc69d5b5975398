"""Ids and the IRIs that stand for them. Wikidata's IRIs become its bare ids, so that sources meet."""

import re
from urllib.parse import quote, unquote

OURS = "urn:newspath:"
ITEMS, PROPERTIES = "http://www.wikidata.org/entity/", "http://www.wikidata.org/prop/direct/"
_OUR_ID = f"{OURS}id:"
_BARE = re.compile(r"[QP][1-9][0-9]{0,9}")
_WIKIDATA = re.compile(rf"https?://(?:www\.)?wikidata\.org/(?:entity|prop/direct|wiki)/({_BARE.pattern})")
_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z])")


def is_wikidata(id_: str) -> bool:
    return _BARE.fullmatch(id_) is not None


def id_of(iri: str) -> str:
    if "wikidata.org/" in iri and (found := _WIKIDATA.fullmatch(iri)):
        return found[1]
    return unquote(iri.removeprefix(_OUR_ID)) if iri.startswith(_OUR_ID) else iri


def iri_of(id_: str) -> str:
    if is_wikidata(id_):
        return (ITEMS if id_[0] == "Q" else PROPERTIES) + id_
    return id_ if id_.startswith(("http://", "https://", "urn:")) else own_iri(id_)


def own_iri(id_: str) -> str:
    return _OUR_ID + quote(id_, safe=":")


def words_of(iri: str) -> str:
    """What an unlabelled IRI is called: …/Ana_Roe is "Ana Roe", …#worksFor "works For". Empty for no IRI."""
    if ":" not in iri:
        return ""
    name = unquote(re.split(r"[/#]" if "/" in iri else r"[:#]", iri.rstrip("/#"))[-1])
    return " ".join((name.replace("_", " ") if "_" in name else _CAMEL.sub(" ", name)).split())

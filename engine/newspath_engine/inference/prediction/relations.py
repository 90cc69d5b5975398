"""What may be predicted, and of whom. Whatever is not listed here is never trained, stored or shown."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Relation:
    label: str
    heads: tuple[str, ...]
    """The types of entity that can have it."""
    group: str
    """What its targets are: a kind, a country, or a tie to an organisation or city."""


# A person's religion, ethnicity, health, sexuality and politics must stay out, and so must whatever stands
# in for them: memberships, partners, schools, languages, birthplaces, offices, a person's genres.
RELATIONS = {
    "P106": Relation("occupation", ("PER",), "kind"),
    "P641": Relation("sport", ("PER", "ORG"), "kind"),
    "P452": Relation("industry", ("ORG",), "kind"),
    "P136": Relation("genre", ("WORK",), "kind"),
    "P27": Relation("country of citizenship", ("PER",), "country"),
    "P17": Relation("country", ("ORG", "LOC"), "country"),
    "P495": Relation("country of origin", ("WORK",), "country"),
    "P108": Relation("employer", ("PER",), "tie"),
    "P54": Relation("member of sports team", ("PER",), "tie"),
    "P159": Relation("headquarters location", ("ORG",), "tie"),
}


def relations_of(entity_type: str) -> list[str]:
    return [id_ for id_, relation in RELATIONS.items() if entity_type in relation.heads]

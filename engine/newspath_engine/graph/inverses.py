"""Which differently written facts are the same edge."""

Triple = tuple[str, str, str]

# Wikidata's inverse pairs, from the direction that is rarely used to the usual one.
_USUAL_INVERSE = {
    "P150": "P131",  # contains administrative entity, located in
    "P156": "P155",  # followed by, follows
    "P355": "P749",  # subsidiary, parent organization
    "P527": "P361",  # has part, part of
    "P710": "P1344",  # participant, participant in
    "P802": "P1066",  # student, student of
    "P1308": "P39",  # officeholder, position held
    "P1366": "P1365",  # replaced by, replaces
    "P1376": "P36",  # capital of, capital
    "P1830": "P127",  # owner of, owned by
    "P22": "P40",  # father, child
    "P25": "P40",  # mother, child
    "P121": "P137",  # item operated, operator
    "P185": "P184",  # doctoral student, doctoral advisor
    "P726": "P3602",  # candidate, candidacy in election
    "P2522": "P1346",  # victory, winner
    "P4969": "P144",  # derivative work, based on
}
# spouse, border, twin town, partner, diplomatic relation, relative, business partner, sibling
SYMMETRIC = frozenset({"P26", "P47", "P190", "P451", "P530", "P1038", "P1327", "P3373"})


def canonical(head: str, relation: str, tail: str) -> Triple:
    """One spelling for a fact and its inverse."""
    if relation in _USUAL_INVERSE:
        return tail, _USUAL_INVERSE[relation], head
    if relation in SYMMETRIC and tail < head:
        return tail, relation, head
    return head, relation, tail

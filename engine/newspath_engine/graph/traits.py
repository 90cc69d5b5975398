"""Properties whose tail is shared by so many that sharing it connects nobody."""

TRAITS = frozenset(
    {
        *("P17", "P27", "P30", "P205", "P495", "P1532"),  # country, continent
        *("P37", "P103", "P364", "P407", "P1412", "P2936", "P6886"),  # language
        *("P21", "P140", "P172", "P509", "P1196"),  # gender, religion, ethnicity, cause of death
        *("P101", "P106", "P412", "P413", "P452", "P641", "P1303"),  # line of work
        *("P31", "P105", "P136", "P279"),  # class, genre
    }
)
# The tail of any of these touches much of a story, so it is seldom the bridge.
BROAD = TRAITS | {"P1001"}  # jurisdiction
# These can join two entities in a story that names the place or prize, but never bring one in.
INCIDENTAL = TRAITS | {
    *("P166", "P1411"),  # award, nomination
    *("P19", "P20", "P119", "P551", "P740", "P840", "P915", "P937"),  # places in a life or a film
    *("P47", "P190", "P530"),  # neighbours, twin towns, diplomatic relations
}

"""What the reader can say about two entities. The order is that of the trained weights."""

from newspath_engine.graph.hop import STATED

STATUSES = ("asserted", "claimed", "denied")

# One direction of each inverse pair. Religion, ethnicity and the like are left out on purpose.
RELATIONS = (
    STATED,
    *"""
    P6 P17 P19 P20 P26 P27 P30 P31 P35 P36 P37 P39 P40 P50 P54 P57 P58 P69 P86 P102 P108 P112 P115 P118
    P123 P127 P131 P136 P137 P144 P155 P157 P159 P161 P162 P166 P169 P170 P171 P175 P176 P178 P179 P194
    P205 P206 P241 P264 P272 P276 P279 P286 P361 P364 P371 P400 P403 P449 P451 P463 P488 P495 P551 P607
    P664 P674 P676 P706 P740 P748 P749 P840 P859 P937 P1001 P1038 P1056 P1344 P1346 P1365 P1411 P1412
    P1441 P1875 P3373 P3602
    """.split(),  # noqa: SIM905
)

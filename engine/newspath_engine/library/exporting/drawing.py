"""The shapes and lines of text with which a map is drawn."""

import math
import textwrap
from unicodedata import east_asian_width

from newspath_engine.library.exporting.report import Data, statement
from newspath_engine.library.web.edges import Edge
from newspath_engine.library.web.layout import LABEL_SIZE, NODE_SIZE
from newspath_engine.library.web.maps import Map, Node
from newspath_engine.library.web.phrases import is_passive, standing_of

_MARGIN, _LEGEND_HEIGHT, _LEGEND_STEP = 24, 44, 170
_TYPE_COLOURS = {"PER": "#3f7fd0", "ORG": "#d0802a", "LOC": "#3d9a62", "WORK": "#9460c8", "EVENT": "#cf5572"}
# The line tells the origin, so that colour never has to.
_STYLES = {
    "confirmed": {"name": "confirmed", "colour": "#22774a", "width": 3.4, "dashes": "none"},
    "graph": {"name": "in the graph", "colour": "#2b5c9e", "width": 1.6, "dashes": "none"},
    "text": {"name": "inferred, not confirmed", "colour": "#a8621b", "width": 1.8, "dashes": "7 5"},
    "predicted": {"name": "predicted, not confirmed", "colour": "#7a4fa3", "width": 1.8, "dashes": "2 4"},
}


def drawing_of(map: Map) -> Data:
    nodes = {node.id: node for node in map.nodes}
    used = [style for origin, style in _STYLES.items() if any(e.hop.origin == origin for e in map.edges)]
    width = max(map.width, _LEGEND_STEP * len(used) + 20, NODE_SIZE[0])
    return {
        "width": width + 2 * _MARGIN,
        "height": map.height + 2 * _MARGIN + _LEGEND_HEIGHT,
        "left": _MARGIN + (width - map.width) / 2,
        "top": _MARGIN,
        "size": NODE_SIZE,
        "nodes": [
            vars(node)
            | {"colour": _TYPE_COLOURS.get(node.type, "#7d828c"), "lines": _wrapped(node.label, 19, 3)}
            for node in map.nodes
        ],
        "edges": [_line(edge, nodes[edge.hop.head], nodes[edge.hop.tail]) for edge in map.edges],
        "legend": [style | {"x": _MARGIN + _LEGEND_STEP * number} for number, style in enumerate(used)],
    }


def _line(edge: Edge, head: Node, tail: Node) -> Data:
    if is_passive(edge.hop.relation, edge.hop.label):
        head, tail = tail, head
    hop, dx, dy = edge.hop, tail.x - head.x, tail.y - head.y
    inset = 1 / max(abs(dx) / (NODE_SIZE[0] / 2 + 2), abs(dy) / (NODE_SIZE[1] / 2 + 2))
    caveats = [hop.status.upper()] * (hop.status != "asserted") + ["DISPUTED"] * bool(
        edge.against or edge.denied_by
    )
    lines = [" ".join(caveats)] * bool(caveats) + _wrapped(f"{hop.label} {hop.period}", 20, 2)
    return {
        "style": _STYLES[hop.origin],
        "start": (round(head.x + dx * inset, 1), round(head.y + dy * inset, 1)),
        "end": (round(tail.x - dx * inset, 1), round(tail.y - dy * inset, 1)),
        "angle": round(math.degrees(math.atan2(dy, dx)), 1),
        "length": math.hypot(dx, dy) * (1 - 2 * inset),
        "middle": (head.x + dx / 2, head.y + dy / 2),
        "box": (min(max(map(_width, lines), default=0) * 6.2 + 10, LABEL_SIZE[0]), 13 * len(lines) + 5),
        "lines": lines,
        "tip": f"{statement(edge)} ({standing_of(hop)})",
    }


def _wrapped(text: str, columns: int, most_lines: int) -> list[str]:
    fitting = max(columns * len(text) // max(_width(text), 1), 4)
    return textwrap.wrap(text, fitting, max_lines=most_lines, placeholder="…")


def _width(text: str) -> int:
    return round(sum(2 if east_asian_width(c) in "WF" else 1.25 if c.isupper() else 1 for c in text))

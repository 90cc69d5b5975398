"""Reports and pictures. Text reaches a template only as data, which is escaped and never read as markup."""

import json
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from newspath_engine.library.exporting.drawing import drawing_of
from newspath_engine.library.exporting.report import Report, report_data
from newspath_engine.library.exporting.tables import xml_safe

if TYPE_CHECKING:
    from jinja2 import Environment

_TEMPLATES = Path(__file__).parent / "templates"


def as_svg(report: Report) -> bytes:
    return _rendered("map.svg", title=report.title, map=drawing_of(report.map))


def as_html(report: Report) -> bytes:
    return _rendered("report.html", map=drawing_of(report.map), **report_data(report))


def as_pdf(report: Report) -> bytes:
    data = report_data(report) | {"map_width": drawing_of(report.map)["width"]}
    return _typeset("report.typ", report, "pdf", report=xml_safe(json.dumps(data, ensure_ascii=False)))


def as_png(report: Report) -> bytes:
    return _typeset("picture.typ", report, "png")


def _typeset(template: str, of: Report, format: Any, **inputs: str) -> bytes:
    import typst  # Large, and needed only here.

    inputs["map"] = as_svg(of).decode()
    return typst.compile((_TEMPLATES / template).read_bytes(), format=format, ppi=144, sys_inputs=inputs)


def _rendered(template: str, **values: Any) -> bytes:
    return xml_safe(_environment().get_template(template).render(**values)).encode()


@cache
def _environment() -> "Environment":
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    loader = FileSystemLoader(_TEMPLATES)
    return Environment(
        loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )

"""Reads a table of head, relation and tail as people type it: with names, and with or without a header."""

import re
from collections.abc import Iterator
from datetime import date, timedelta
from itertools import chain, dropwhile, islice
from pathlib import Path

from newspath_engine.errors import NewspathError
from newspath_engine.graph.files.sheets import Row, sheets
from newspath_engine.graph.files.typed_names import TypedNames
from newspath_engine.graph.hop import Hop, Report
from newspath_engine.graph.names import name_key
from newspath_engine.graph.periods import UNKNOWN, period
from newspath_engine.graph.progress import Progress
from newspath_engine.graph.writing.draft import Draft

# Each column takes the first of its titles that is there and still free.
_TITLES = {
    "relation": "relation, relationship, predicate, property, relation type, relationship type, connection,"
    " verb, role, link, edge, type, label",
    "head": "head, subject, head entity, entity 1, entity1, entity a, from, source",
    "tail": "tail, object, tail entity, entity 2, entity2, entity b, to, target",
    "start": "start, start date, start year, since, from, began",
    "end": "end, end date, end year, until, to, ended",
    "date": "period, date, year, when",
    "status": "status",
    "credit": "source, credit, reference",
}
_NEEDED = ("head", "relation", "tail")
_DATES = ("start", "end", "date")
# A status with any other word in it is only a claim, since there is no end to the words for doubt.
_ENDED = {"former", "past", "ended", "resigned", "retired", "dissolved", "inactive"}
_HOLDS = {"asserted", "confirmed", "verified", "true", "yes", "fact", "active", "current", "ongoing", *_ENDED}
_DENIED = {"denied", "false", "untrue", "refuted", "no"}
_DOUBTED = "Rows with a status other than confirmed, current, former or the like are claims, not facts."
_NOTHING = {"", "n/a", "#n/a", "null", "none", "unknown", "?", "-", "–", "—"}
_STILL = {"present", "now", "current", "ongoing", "today"}
_YEAR = re.compile(r"(?<!\d)(?:1\d|20)\d\d(?=\d{4}\b|\b)")
_DATE = re.compile(
    r"(?:\d{1,2}[ ./-])?(?:\w{1,9}[ ./-])?(?:1\d|20)\d\d(?:[./-]\d\d?){0,2}|\d\d?[./-]\d\d?[./-]\d\d"
)
_DAY_COUNT = re.compile(r"[0-9]{5}(?:[.,][0-9]+)?")  # a spreadsheet's date that has lost its format
_LOOKED_AT = 30


def read_table(path: Path, progress: Progress, draft: Draft) -> None:
    names, unread, guessed = TypedNames(draft), [], False
    for sheet, rows in sheets(path, progress):
        filled = ((number, cells) for number, cells in rows if cells is None or any(cells))
        first = list(islice(filled, _LOOKED_AT))
        columns, header = _columns(first)
        if columns is None:
            unread += [sheet] if first else []
            continue
        if header < 0:
            guessed = True
            first = list(dropwhile(lambda row: row[1] and sum(map(bool, row[1])) == 1, first))  # titles
        body = chain(first[header + 1 :], filled)
        _read_rows(draft, names, body, columns, first[header][1] if header >= 0 else None, sheet)
    names.finish()
    if guessed:
        draft.notes.append("No header was found, so each row was read as head, relation and tail.")
    if not (names.rows or draft.skipped):
        raise NewspathError(
            f"{path} has no facts; it needs three columns, or a header with head, relation and tail."
        )
    draft.notes += [
        f"The sheet {sheet} has no head, relation and tail, and was left out." for sheet in unread
    ]


def _columns(rows: list[Row]) -> tuple[dict[str, int] | None, int]:
    """Where each column is, and which row is the header, if any."""
    used = [[place for place, cell in enumerate(cells or ()) if cell] for _, cells in rows]
    for index, (_, cells) in enumerate(rows):
        titles = {name_key(cell.replace("_", " ")): place for place, cell in enumerate(cells or ())}
        # "From" and "to" name the two ends in one table, and the years in another.
        dated = {t for t in ("from", "to") if t in titles and _holds_dates(rows[index + 1 :], titles[t])}
        columns = {}
        for column, known in _TITLES.items():
            free = titles.keys() if column in _DATES else titles.keys() - dated
            if title := next((title for title in known.split(", ") if title in free), None):
                columns[column] = titles.pop(title)
        if columns.keys() >= set(_NEEDED):
            return columns, index
        is_first = len(used[index]) == 3 and all(len(places) < 3 for places in used[:index])
        if is_first and "relation" in columns:
            head, tail = (place for place in used[index] if place != columns["relation"])
            if columns.get("head") == tail or columns.get("tail") == head:
                head, tail = tail, head
            return {"head": head, "relation": columns["relation"], "tail": tail}, index
    full = [places for places in used if len(places) >= 3]
    usual = max(full, key=full.count, default=[])
    return (dict(zip(_NEEDED, usual, strict=True)) if len(usual) == 3 else None), -1


def _holds_dates(rows: list[Row], place: int) -> bool:
    filled = [cells[place] for _, cells in rows if cells and len(cells) > place]
    filled = [cell for cell in filled if cell.casefold() not in _NOTHING | _STILL]
    return 2 * sum(bool(_DATE.fullmatch(cell)) for cell in filled) >= len(filled)


def _read_rows(
    draft: Draft,
    names: TypedNames,
    rows: Iterator[Row],
    columns: dict[str, int],
    header: list[str] | None,
    sheet: str,
) -> None:
    width = max(place for place, title in enumerate(header) if title) if header else max(columns.values())
    where = f" (sheet {sheet})" if sheet else ""
    for number, cells in rows:
        if cells is None:
            draft.skip(number, f"a quotation mark is not closed{where}")
            continue
        if cells == header or all(not cell.strip("-:=` ") for cell in cells):
            continue
        row = {name: cells[place] if place < len(cells) else "" for name, place in columns.items()}
        status = row.get("status", "").casefold()
        row = {name: value for name, value in row.items() if value.casefold() not in _NOTHING}
        row |= {"status": "unknown"} if status == "unknown" or "?" in status else {}
        if missing := [name for name in _NEEDED if not name_key(row.get(name, ""))]:
            draft.skip(number, f"there is no {missing[0]}{where}")
        elif any(cells[width + 1 :]):
            draft.skip(number, f"there are too many cells; put a name with a comma in quotes{where}")
        else:
            _add(draft, names, row)


def _add(draft: Draft, names: TypedNames, row: dict[str, str]) -> None:
    head, relation, tail, guessed = names.fact(row["head"], row["relation"], row["tail"])
    said = set(name_key(row.get("status", "")).split())
    start, end = _year(row.get("start", "")), _year(row.get("end", ""))
    dates = "" if start or end else "–".join(_YEAR.findall(row.get("date", ""))[:2])
    held = dates or period(start, end or (UNKNOWN if said & _ENDED else ""))
    credit = "; ".join(filter(None, (row.get("credit"), "matched by name" if guessed else "")))
    if said <= _HOLDS:
        draft.fact(head, relation, tail, credit, held)
        return
    status = "denied" if said <= _DENIED else "claimed"
    if status == "claimed" and _DOUBTED not in draft.notes:
        draft.notes.append(_DOUBTED)
    draft.report(Hop(head, relation, tail, "", "graph", status, period=held, report=Report(title=credit)))


def _year(cell: str) -> str:
    """A date with no whole year in it is shown as it was typed."""
    if _DAY_COUNT.fullmatch(cell):
        return str((date(1899, 12, 30) + timedelta(int(cell[:5]))).year)
    found = _YEAR.search(cell)
    return found[0] if found else "" if cell.casefold() in _STILL else cell

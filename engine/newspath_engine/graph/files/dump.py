"""Reads Wikidata's JSON dump, one entity a line."""

import json
import re
from pathlib import Path

from newspath_engine.graph.files.streams import opened
from newspath_engine.graph.progress import Progress
from newspath_engine.graph.records import wikidata_record
from newspath_engine.graph.writing.draft import Draft

_ENTITY_LINE = re.compile(rb'^\s*\{(?=.*"type": ?"(?:item|property)")(?=.*"id": ?"[QP]\d)', re.M)


def is_dump(start: bytes) -> bool:
    return b'"@context"' not in start and _ENTITY_LINE.search(start.removeprefix(b"\xef\xbb\xbf")) is not None


def read_dump(path: Path, min_sitelinks: int, progress: Progress, draft: Draft) -> None:
    draft.licence, left_out = "CC0 1.0", 0
    with opened(path, progress) as stream:
        for number, line in enumerate(stream, 1):
            line = line.strip(b"\xef\xbb\xbf\r\n\t ,[]")
            if not line:
                continue
            # Counting is far quicker than parsing, and most of a dump is obscure.
            if line.count(b'"site"') < min_sitelinks and b'"item"' in line[:20] and line.endswith(b"}"):
                left_out += 1
                continue
            try:
                entity = json.loads(line)
                record, sitelinks = wikidata_record(entity), len(entity.get("sitelinks") or ())
                is_property = record.id.startswith("P")
            except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
                draft.skip(number, "it is not one whole entity in JSON")
                continue
            if is_property:
                draft.add("relations", (record.id, record.label, "", record.description))
            elif sitelinks < min_sitelinks:
                left_out += 1
            elif record.is_thing:
                record.describe(draft)
                for head, relation, tail, period, rank in record.statements:
                    draft.fact(head, relation, tail, "", period, rank)
                if record.parents:
                    draft.add("classes", (record.id, record.label, "|".join(record.parents)))
    if left_out:
        draft.notes.append(f"Left out {left_out:,} items with fewer than {min_sitelinks} sitelinks.")

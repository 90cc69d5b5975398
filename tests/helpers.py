import sqlite3
from contextlib import closing

from newspath_engine import article_from_text

# Nobody in this story exists, so no graph can help with it.
UNKNOWNS = (
    "Tilda Varnhagen founded Quillmere Logistics in 2015. The company has sued Brantwick Freight over a "
    "cancelled contract. Brantwick Freight is led by its chief executive, Osric Pellandine."
)


def write_pack(folder, entities, facts, **tables):
    """Entities are (id, label, description) rows; other tables are given whole, header first."""
    folder.mkdir()
    tables["entities"] = [("id", "label", "description"), *entities]
    tables["facts"] = [("head", "relation", "tail"), *facts]
    for name, rows in tables.items():
        (folder / f"{name}.tsv").write_text("".join("\t".join(row) + "\n" for row in rows), "utf-8")
    return folder


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return list(connection.iterdump())


def analyse(library, text):
    return library.analyse(article_from_text(text))


def best(library, analysis, first, second):
    paths = library.connect(analysis, first, second).paths
    assert paths, f"no path from {first} to {second}"
    return paths[0]


def surfaces(analysis):
    return {analysis.article.text[mention.start : mention.end]: mention for mention in analysis.mentions}

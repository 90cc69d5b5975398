import inspect
import re

import newspath_engine
from newspath_engine import Library


def test_every_result_of_the_librarys_jobs_can_be_imported_from_the_package(tmp_path):
    with Library(tmp_path / "desk.sqlite") as library:
        jobs = [part for name, part in vars(library).items() if name != "stories"]
    results = {
        name
        for job in (library, *jobs)
        if type(job).__module__.startswith("newspath_engine.library.")
        for title, method in inspect.getmembers(type(job), inspect.isfunction)
        if not title.startswith("_")
        for name in re.findall(r"newspath_engine[\w.]*\.(\w+)", str(method.__annotations__["return"]))
    }
    assert {"Page", "Suggestion", "Source"} <= results <= set(newspath_engine.__all__)

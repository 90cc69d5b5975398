"""Works in the real window as an analyst would, and prints the longest that its thread was held up."""

import json
import os
import sys
import time
import traceback
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path
from random import Random
from typing import NoReturn

from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from newspath.benchmark.first_text import when_text_is_painted
from newspath.cli import main
from newspath.launch import Launch
from newspath.window import Window

_TICK_MS = 5
_PAIRS = 3
_SEARCHES = ("said", "the government", "people")


class Session:
    """A fast timer takes one step of the work at each tick, and notes the gaps between its ticks."""

    def __init__(self, pack: str, articles: list[str]) -> None:
        (window,) = (each for each in QApplication.topLevelWidgets() if isinstance(each, Window))
        (self._launch,) = window.findChildren(Launch)
        self.freezes: dict[str, float] = {}
        self._doing, self._ticked, self._steps = "loading", time.perf_counter(), self._work(pack, articles)
        self._timer = QTimer(window, timerType=Qt.TimerType.PreciseTimer, interval=_TICK_MS)
        self._timer.timeout.connect(self._tick)
        self._timer.start()

    def _tick(self) -> None:
        now, key = time.perf_counter(), f"freeze_{self._doing}"
        self.freezes[key], self._ticked = max(self.freezes.get(key, 0), now - self._ticked), now
        try:
            self._doing = next(self._steps)
        except StopIteration:
            print(json.dumps(self.freezes | _peak_memory()), flush=True)
            os._exit(0)
        except Exception:
            _give_up(traceback.format_exc())

    def _work(self, pack: str, articles: list[str]) -> Iterator[str]:
        while self._launch.workspace is None:
            yield "loading"
        self.workspace = workspace = self._launch.workspace
        workspace.desk.refused.connect(_give_up)
        workspace.desk.crashed.connect(lambda error: _give_up(repr(error)))
        yield from self._settle("loading")
        held = workspace.read.shelf.list.total
        yield from self._click()
        for article in articles[1:]:
            workspace.intake.open([article])
            yield from self._settle("analysis")
            yield from self._click()
        if workspace.read.shelf.list.total != held + len(articles) - 1:
            _give_up("The library held some of the articles already.")
        workspace.intake.open(articles[:1])  # The open article is analysed again after an import.
        yield from self._settle("analysis")
        workspace.graphs.add(pack, name="Benchmark")
        yield from self._settle("import")
        workspace.places.bar.setCurrentIndex(list(workspace.places.pages).index("Search"))
        yield from self._settle("search")
        for words in _SEARCHES:
            workspace.search.form.words.setText(words)
            QTest.keyClick(workspace.search.form.words, Qt.Key.Key_Return)
            yield from self._settle("search")
        for number in reversed(range(len(workspace.places.pages))):
            workspace.places.bar.setCurrentIndex(number)
            yield from self._settle("places")
        for theme, larger in (("dark", 2), ("light", -2)):
            workspace.look.choose_theme(theme)
            yield from self._settle("theme")
            workspace.look.enlarge(larger)
            yield from ["theme"] * 120

    def _click(self) -> Iterator[str]:
        view, analysis = self.workspace.read.view, self.workspace.reading.analysis
        if analysis is None:
            _give_up("An article was not analysed.")
        for pair in Random(0).choices(list(combinations(analysis.entities, 2)), k=_PAIRS):
            self.workspace.selection.clear()
            for entity in pair:
                mention = analysis.entities[entity][0]
                view.reveal((mention.start, mention.end))
                point = view.highlight_boxes(mention)[0].center().toPoint()
                QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=point)
                yield from self._settle("clicks")
            if self.workspace.selection.entities != pair:
                _give_up("A click missed its name.")

    def _settle(self, doing: str) -> Iterator[str]:
        """Until the jobs are done, and what came of them has been laid out and painted."""
        quiet = 0
        while quiet < 3:
            yield doing
            quiet = 0 if self.workspace.desk.busy else quiet + 1


def _peak_memory() -> dict[str, float]:
    if sys.platform == "linux":  # Here getrusage would count the parent's memory too.
        kilobytes = Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]
        return {"peak_memory_bytes": 1024 * int(kilobytes)}
    if sys.platform == "darwin":
        import resource

        return {"peak_memory_bytes": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss}
    return {}


def _give_up(cause: str) -> NoReturn:
    print(cause, file=sys.stderr, flush=True)
    os._exit(1)


if __name__ == "__main__":
    library, pack, *articles = sys.argv[1:]
    sessions: list[Session] = []
    when_text_is_painted(lambda: sessions.append(Session(pack, articles)))
    sys.exit(main(["--library", library, articles[0]]))

"""Looks an article's names up on Wikidata and on endpoints, and decides when that is allowed."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from threading import Lock
from typing import TYPE_CHECKING, Any

from sqlalchemy import select, update

from newspath_engine.articles.article import Article
from newspath_engine.errors import NewspathError
from newspath_engine.graph.catalogue import Source, add_source, source_with
from newspath_engine.graph.progress import Progress, unwatched
from newspath_engine.graph.services.access import WikidataSettings, is_on_the_open_web, set_setting, setting
from newspath_engine.graph.services.cache import LONGEST_NAME, name_to_send
from newspath_engine.inference.analysis import Analysis
from newspath_engine.store import schema

if TYPE_CHECKING:
    from newspath_engine.graph.services.client import Pace
    from newspath_engine.library.library import Library
    from newspath_engine.library.sourcing.errand import Errand

CHOICES = ("wikidata", "import", "offline")
Arrived = Callable[[Analysis], None]
"""Called with the article as it now is, each time that there is more to show."""
_OFF = "Look-up is off, so nothing is sent."
_PRIVATE = "This article is private: its names are sent only when you look it up."


@dataclass(frozen=True)
class LookUpState:
    status: str
    """off, private (never looked up), due (opening it will look it up), done or incomplete."""
    private: bool
    """Nothing is ever sent for it unasked."""
    reason: str = ""
    """One line on why nothing new arrives, or what is missing."""
    finished: str = ""


@dataclass(frozen=True)
class LookUpReport:
    analysis: Analysis
    requests: int = 0
    added: int = 0
    """Entities and facts that are new to the library's slice."""
    reason: str = ""


def is_private(article: Article) -> bool:
    """All but what was itself fetched from the open web: a saved page may have come from anyone."""
    return article.internal or not is_on_the_open_web(article.source)


class LookUp:
    """`opened`, `run` and `refresh` wait for the network. A service's failure is a `reason`, not an error."""

    def __init__(self, library: "Library") -> None:
        self._library, self._store = library, library.store
        self._turn = Lock()
        self._paces: dict[int, Pace] = {}

    @property
    def choice(self) -> str | None:
        """One of CHOICES, or None until the user has chosen."""
        with self._store.reading() as connection:
            return setting(connection, "choice")

    def choose(self, choice: str) -> None:
        """`wikidata` turns Wikidata on, `import` turns it off, and `offline` turns every service off."""
        if choice not in CHOICES:
            raise NewspathError(f"The choice is one of {', '.join(CHOICES)}, not '{choice}'.")
        sources = schema.sources.c
        with self._store.writing() as connection:
            if choice == "wikidata" and not source_with(connection, "wikidata"):
                add_source(connection, "Wikidata", digest="wikidata", kind="wikidata", licence="CC0 1.0")
            changed = sources.asked if choice == "offline" else sources.digest == "wikidata"
            connection.execute(update(schema.sources).where(changed).values(asked=choice == "wikidata"))
            set_setting(connection, "choice", choice)

    @property
    def settings(self) -> WikidataSettings:
        with self._store.reading() as connection:
            return WikidataSettings(**setting(connection, "wikidata") or {})

    def configure(self, **changes: Any) -> WikidataSettings:
        """Changes fields of `settings`. It turns nothing on."""
        settings, usual = replace(self.settings, **changes), asdict(WikidataSettings())
        settings.check()
        with self._store.writing() as connection:
            set_setting(connection, "wikidata", {k: v for k, v in asdict(settings).items() if v != usual[k]})
        return settings

    def services(self) -> list[Source]:
        """Those that a look-up would send names to."""
        return [source for source in self._library.sources.all() if source.asked]

    def state(self, analysis: Analysis) -> LookUpState:
        private, services, tried = is_private(analysis.article), self.services(), self._tried(analysis)
        rows = [tried[source.id] for source in services if source.id in tried]
        reason = next((row.reason for row in rows if row.reason), "")
        if not services:
            return LookUpState("off", private, _OFF)
        if private and not rows:
            return LookUpState("private", private, _PRIVATE)
        if not all(row.finished for row in rows):
            return LookUpState("incomplete", private, reason or "The look-up has not finished.")
        if len(rows) < len(services) and not private:
            return LookUpState("due", private)
        return LookUpState("done", private, reason, max(row.finished for row in rows))

    def names(self, analysis: Analysis) -> list[str]:
        """What a look-up would send first: each entity's fullest name, as the article spells it."""
        spellings = defaultdict(list)
        for mention in analysis.mentions:
            name = name_to_send(analysis.article.text[mention.start : mention.end])
            # Anything longer is a stretch of text, whoever marked it as a name.
            if 1 < len(name) <= LONGEST_NAME and name.count(" ") < 12 and name.isprintable():
                spellings[mention.entity].append(name.removeprefix("the "))
        fullest = (max(names, key=lambda n: (len(n), not n.isupper())) for names in spellings.values())
        return list(dict.fromkeys(fullest))

    def opened(
        self, analysis: Analysis, progress: Progress = unwatched, arrived: Arrived | None = None
    ) -> LookUpReport:
        """Call it for any article that is opened. It sends nothing for a private one, or one that is done."""
        done = {source for source, row in self._tried(analysis).items() if row.finished}
        due = [] if is_private(analysis.article) else [s for s in self.services() if s.id not in done]
        if not due:
            return LookUpReport(analysis, reason=self.state(analysis).reason)
        return self._errand(analysis, progress, arrived).look_up(due)

    def run(
        self,
        analysis: Analysis,
        progress: Progress = unwatched,
        arrived: Arrived | None = None,
        relink: bool = True,
    ) -> LookUpReport:
        """The user's own request, and the only way in which a private article's names are sent.

        Without `relink` the mentions stay as they are, and only their entities' facts are fetched.
        """
        self.check_on()
        return self._errand(analysis, progress, arrived).look_up(self.services(), relink)

    def check_on(self) -> None:
        if not self.services():
            raise NewspathError("Look-up is off; turn on Wikidata or an endpoint first.")

    def refresh(
        self, analysis: Analysis, entity: str, progress: Progress = unwatched, even_private: bool = False
    ) -> LookUpReport:
        """Fetches one entity's facts anew, from the services that may know of this article."""
        entity, tried = analysis.entity_named(entity), self._tried(analysis)
        is_open = even_private or not is_private(analysis.article)
        allowed = [source for source in self.services() if is_open or source.id in tried]
        if not allowed:
            return LookUpReport(analysis, reason=self.state(analysis).reason)
        return self._errand(analysis, progress, None).refresh(allowed, entity)

    def _tried(self, analysis: Analysis) -> dict[int, Any]:
        with self._store.reading() as connection:
            rows = connection.execute(select(schema.look_ups).where(schema.look_ups.c.article == analysis.id))
            return {row.source: row for row in rows}

    def _errand(self, analysis: Analysis, progress: Progress, arrived: Arrived | None) -> "Errand":
        from newspath_engine.library.sourcing.errand import Errand  # It brings in the HTTP and RDF libraries.

        return Errand(self._library, self._turn, self._paces, analysis, progress, arrived)

"""The names that the package hands out."""

from newspath_engine.articles import Article, article_from_text, read_article
from newspath_engine.errors import NewspathError
from newspath_engine.graph.hop import Hop
from newspath_engine.inference.analysis import Analysis
from newspath_engine.library.collecting.feeds import Subscription
from newspath_engine.library.collecting.inbox import InboxItem, InboxProgress
from newspath_engine.library.correcting.merges import Proposal
from newspath_engine.library.judging.history import PastVerdict
from newspath_engine.library.judging.review import ReviewItem
from newspath_engine.library.library import Library
from newspath_engine.library.record.actions import Action
from newspath_engine.library.record.shelf import ArticleEntry
from newspath_engine.library.record.verdicts import JudgedEdge, Ruling
from newspath_engine.library.searching.patterns import Pattern, Step, StepChoice
from newspath_engine.library.searching.search import Hit, Query, SavedSearch
from newspath_engine.library.web.connections import ClaimCheck
from newspath_engine.library.web.edges import Citation, Edge
from newspath_engine.library.web.entities import EntityEntry, EntityPage, Relation, Sighting
from newspath_engine.library.web.maps import Map, Node
from newspath_engine.library.web.routes import Route
from newspath_engine.linking.mention import GivenMention, Mention
from newspath_engine.paths.connection import Connection, Path
from newspath_engine.store.backups import Backup, Backups
from newspath_engine.store.sql import Page
from newspath_engine.store.troubles import UnusableLibrary

__all__ = [
    "Action",
    "Analysis",
    "Article",
    "ArticleEntry",
    "Backup",
    "Backups",
    "Citation",
    "ClaimCheck",
    "Connection",
    "Edge",
    "EntityEntry",
    "EntityPage",
    "GivenMention",
    "Hit",
    "Hop",
    "InboxItem",
    "InboxProgress",
    "JudgedEdge",
    "Library",
    "Map",
    "Mention",
    "NewspathError",
    "Node",
    "Page",
    "PastVerdict",
    "Path",
    "Pattern",
    "Proposal",
    "Query",
    "Relation",
    "ReviewItem",
    "Route",
    "Ruling",
    "SavedSearch",
    "Sighting",
    "Step",
    "StepChoice",
    "Subscription",
    "UnusableLibrary",
    "article_from_text",
    "read_article",
]

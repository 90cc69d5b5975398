"""The names that the package hands out."""

from newspath_engine.articles import Article, article_from_text, read_article
from newspath_engine.errors import NewspathError
from newspath_engine.graph.catalogue import Source
from newspath_engine.graph.exporting import ExportReport
from newspath_engine.graph.hop import Hop, Report, Ruling
from newspath_engine.graph.importing import ImportReport
from newspath_engine.graph.services.access import WikidataSettings
from newspath_engine.inference.analysis import Analysis
from newspath_engine.inference.text_edge import TextEdge
from newspath_engine.library.collecting.feeds import Subscription
from newspath_engine.library.collecting.inbox import InboxItem, InboxProgress
from newspath_engine.library.correcting.merges import Proposal
from newspath_engine.library.judging.history import PastVerdict
from newspath_engine.library.judging.review import ReviewItem
from newspath_engine.library.library import Library
from newspath_engine.library.reading.cards import EntityCard
from newspath_engine.library.reading.suggestions import Suggestion
from newspath_engine.library.record.actions import Action
from newspath_engine.library.record.shelf import ArticleEntry
from newspath_engine.library.record.verdicts import JudgedEdge
from newspath_engine.library.searching.patterns import Pattern, Step, StepChoice
from newspath_engine.library.searching.search import Hit, Query, SavedSearch
from newspath_engine.library.sourcing.look_up import LookUpReport, LookUpState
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
    "EntityCard",
    "EntityEntry",
    "EntityPage",
    "ExportReport",
    "GivenMention",
    "Hit",
    "Hop",
    "ImportReport",
    "InboxItem",
    "InboxProgress",
    "JudgedEdge",
    "Library",
    "LookUpReport",
    "LookUpState",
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
    "Report",
    "ReviewItem",
    "Route",
    "Ruling",
    "SavedSearch",
    "Sighting",
    "Source",
    "Step",
    "StepChoice",
    "Subscription",
    "Suggestion",
    "TextEdge",
    "UnusableLibrary",
    "WikidataSettings",
    "article_from_text",
    "read_article",
]

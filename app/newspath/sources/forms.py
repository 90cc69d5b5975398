"""The forms for adding, exporting and setting up graph sources."""

from pathlib import PurePath

from PySide6.QtWidgets import QCheckBox, QLineEdit, QSpinBox, QWidget

from newspath.desk.desk import Desk
from newspath.desk.graphs import Graphs
from newspath.shell.files import Files
from newspath.widgets.forms import Form
from newspath_engine import Library
from newspath_engine.graph.files.readers import RDF_ENDINGS, TABLE_ENDINGS
from newspath_engine.graph.services.access import WikidataSettings

_ENDINGS = (*RDF_ENDINGS, *TABLE_ENDINGS, ".jsonl", ".gz", ".bz2", ".xz")
_RDF = {"ttl": "Turtle", "nt": "N-Triples", "rdf": "RDF/XML", "jsonld": "JSON-LD"}
_EXPORTS = {"edges": "My confirmed edges, as an RDF file", "pack": "Those and my sources, as a pack folder"}


class SourceForms:
    def __init__(self, window: QWidget, desk: Desk, graphs: Graphs, files: Files) -> None:
        self._window, self._desk, self._graphs, self._files = window, desk, graphs, files
        # The keyring may stop to ask for its own password, which must not hold up a verdict.
        self._keyring = desk.new_lane()

    def add_file(self) -> None:
        self._files.open(
            "Import a Graph", "Graphs", _ENDINGS, lambda paths: self._import(paths[0]), many=False
        )

    def add_pack(self) -> None:
        self._files.folder("Import a Graph Pack", self._import)

    def add_endpoint(self) -> None:
        def submit() -> None:
            where, options = address.text().strip(), {key: field.text() for key, field in fields.items()}
            self._keyring.run(
                lambda library: library.sources.add_endpoint(where, **options), added, form.fail
            )

        def added(_: object) -> None:
            form.succeed()
            self._desk.changed.emit()

        intro = (
            "The names in articles from the web are sent to this server, and a private article's only when "
            "you look it up. Article text never is. A password or token is kept in the system keyring."
        )
        form = Form(self._window, "Add a SPARQL Endpoint", "Add", intro)
        address = form.add_line("Address", "https://…/sparql, or dbpedia")
        labels = {"name": "Name", "licence": "Licence", "user": "User", "secret": "Password or token"}
        fields = {key: form.add_line(label, "Optional") for key, label in labels.items()}
        fields["secret"].setEchoMode(QLineEdit.EchoMode.Password)
        form.ask(submit)

    def export(self) -> None:
        def submit() -> None:
            options = {"by": by.text(), "licence": licence.text(), "include_private": private.isChecked()}
            is_pack = kind.currentData() == "pack"
            self._files.save(
                "Export for Colleagues",
                "Newspath pack" if is_pack else "Confirmed edges",
                {} if is_pack else _RDF,
                lambda path: self._graphs.export(path, overwrite=not is_pack, **options),
            )

        intro = "A colleague who imports this sees your confirmed edges as a source under your name."
        form = Form(self._window, "Export for Colleagues", "Choose where…", intro)
        kind = form.add_choice("Export", _EXPORTS)
        by, licence = form.add_line("Your name", "Your login name"), form.add_line("Licence", "Optional")
        form.add("", private := QCheckBox("Include sentences from private articles"))
        form.ask_then(submit)

    def set_contact(self) -> None:
        def show(settings: WikidataSettings) -> None:
            def submit() -> None:
                typed = contact.text().strip()
                self._desk.change(
                    lambda library: library.look_up.configure(contact=typed), form.succeed, form.fail
                )

            intro = (
                "Wikimedia answers programs much faster when they say who runs them. "
                "The address goes to Wikimedia with every request."
            )
            form = Form(self._window, "Contact for Wikimedia", "Save", intro)
            contact = form.add_line("Contact", "An email or web address", settings.contact)
            form.ask(submit)

        def settings(library: Library) -> WikidataSettings:
            return library.look_up.settings

        self._desk.reads.run(settings, show)

    def _import(self, path: str) -> None:
        def submit() -> None:
            self._graphs.add(
                path,
                name=name.text(),
                licence=licence.text(),
                min_sitelinks=None if sitelinks.value() < 0 else sitelinks.value(),
                replace=replaces.isChecked(),
            )

        form = Form(self._window, "Import a Graph", "Import", f"Import {PurePath(path).name} as a source.")
        name, licence = form.add_line("Name", "As in the file"), form.add_line("Licence", "As in the file")
        sitelinks = QSpinBox(minimum=-1, maximum=400, value=-1)
        sitelinks.setSpecialValueText("Automatic")
        sitelinks.setAccessibleName("Least sitelinks")
        form.add("Least sitelinks (Wikidata dump)", sitelinks)
        form.fields.setRowVisible(
            sitelinks, bool({".json", ".jsonl", ".ndjson"} & set(PurePath(path).suffixes))
        )
        form.add("", replaces := QCheckBox("Replace the source of the same name"))
        form.ask_then(submit)

"""Small dialogs. They never block, and one that is refused stays open with what was typed."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QDialog, QDialogButtonBox, QFormLayout, QLayout, QLineEdit, QWidget
from shiboken6 import isValid

from newspath.widgets.basics import line_edit, plain_label, say
from newspath.widgets.layouts import column


class Form(QDialog):
    def __init__(self, parent: QWidget, title: str, verb: str, intro: str = "") -> None:
        super().__init__(parent.window())
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(500)
        self.fields, self.trouble = QFormLayout(), plain_label(role="warning")
        self.fields.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self.fields.setVerticalSpacing(8)
        buttons = QDialogButtonBox()
        self.ok = buttons.addButton(verb, QDialogButtonBox.ButtonRole.AcceptRole)
        self.cancel = buttons.addButton("Cancel", QDialogButtonBox.ButtonRole.RejectRole)
        self.ok.setDefault(True)
        buttons.accepted.connect(self._submitted)
        buttons.rejected.connect(self.reject)
        self._submit: Callable[[], object] = self.accept
        lead = [plain_label(intro)] if intro else []
        self.setLayout(
            column(*lead, (self.fields, 1), self.trouble, buttons, margins=(18, 16, 18, 14), spacing=12)
        )
        self.trouble.hide()

    def add(self, label: str, field: QWidget | QLayout) -> None:
        if label:
            self.fields.addRow(label, field)
        else:
            self.fields.addRow(field)

    def add_line(self, label: str, hint: str = "", text: str = "") -> QLineEdit:
        self.add(label, edit := line_edit(label, hint, text))
        return edit

    def add_choice(self, label: str, choices: dict[str, str], current: str = "") -> QComboBox:
        self.add(label, box := choice_box(label, choices, current))
        return box

    def ask(self, submit: Callable[[], object]) -> None:
        """`submit` must lead to `succeed` or `fail`."""
        self._submit = submit
        self.open()
        if (first := self.fields.itemAt(0, QFormLayout.ItemRole.FieldRole)) and (field := first.widget()):
            field.setFocus()

    def ask_then(self, action: Callable[[], object]) -> None:
        """For an action that reports on itself."""
        self.accepted.connect(action)
        self.ask(self.accept)

    def succeed(self, _: object = None) -> None:
        if isValid(self):
            self.accept()

    def fail(self, sentence: str) -> None:
        if isValid(self):
            say(self.trouble, sentence)
            self.ok.setEnabled(True)

    def _submitted(self) -> None:
        self.ok.setEnabled(False)
        self._submit()


def choice_box(name: str, choices: dict[str, str], current: str = "") -> QComboBox:
    box = QComboBox()
    box.setAccessibleName(name)
    for value, text in choices.items():
        box.addItem(text, value)
    box.setCurrentIndex(max(box.findData(current), 0))
    return box


def confirm(parent: QWidget, title: str, verb: str, warning: str, action: Callable[[], object]) -> None:
    """For what cannot be undone, so Enter cancels."""
    form = Form(parent, title, verb, warning)
    form.cancel.setDefault(True)
    form.ask_then(action)
    form.cancel.setFocus()

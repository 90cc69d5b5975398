"""The model and the painter behind every list: no widget a row, and no markup."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QObject, QPersistentModelIndex, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPen, QTextLayout
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from newspath.theme import colours, reading_font
from newspath.widgets.offsets import Offsets
from newspath_engine.articles import Span

Index = QModelIndex | QPersistentModelIndex
_ROW = Qt.ItemDataRole.UserRole
_ROOT = QModelIndex()
_PAD = 8


@dataclass(frozen=True)
class Row:
    title: str
    detail: str = ""
    body: str = ""
    marks: tuple[Span, ...] = ()
    """Stretches of the body to light up."""
    badge: str = ""
    alert: bool = False


class RowModel(QAbstractListModel):
    def __init__(self, describe: Callable[[Any], Row], parent: QObject) -> None:
        super().__init__(parent)
        self.items: list[Any] = []
        self._describe = describe

    def replace(self, items: Sequence[Any]) -> None:
        self.beginResetModel()
        self.items = list(items)
        self.endResetModel()

    def extend(self, items: Sequence[Any]) -> None:
        if items:
            self.beginInsertRows(_ROOT, len(self.items), len(self.items) + len(items) - 1)
            self.items.extend(items)
            self.endInsertRows()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.items)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == _ROW:
            return self._describe(self.items[index.row()])
        if role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole):
            row = self._describe(self.items[index.row()])
            return ". ".join(filter(None, (row.title, row.badge, row.detail, row.body)))
        return None


class RowPainter(QStyledItemDelegate):
    """Rows have one height, so that a view never has to measure them all."""

    def __init__(self, parent: QObject, title_lines: int = 1, body_lines: int = 0) -> None:
        super().__init__(parent)
        self.lines = title_lines, body_lines

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        body = QFontMetrics(_body_font(option.font)).height() * self.lines[1]
        return QSize(0, option.fontMetrics.height() * (self.lines[0] + 1) + body + 2 * _PAD)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, now, states = index.data(_ROW), colours(), QStyle.StateFlag
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(
            QPen(QColor(now.accent)) if option.state & states.State_HasFocus else Qt.PenStyle.NoPen
        )
        if option.state & states.State_Selected:
            painter.setBrush(QColor(now.chosen))
        painter.drawRoundedRect(QRectF(option.rect).adjusted(0.5, 1.5, -3.5, -1.5), 6, 6)

        box, font = QRectF(option.rect).adjusted(_PAD, _PAD, -_PAD - 2, -_PAD), option.font
        narrower = option.fontMetrics.horizontalAdvance(row.badge) + _PAD if row.badge else 0
        title = _wrapped(row.title, font, box.width() - narrower, self.lines[0])
        box.translate(0, (self.lines[0] - len(title)) * option.fontMetrics.height() / 2)
        painter.setFont(font)
        painter.setPen(QColor(now.warning if row.alert else now.muted))
        painter.drawText(box, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignTop, row.badge)
        _write(painter, box, title, font, now.ink)
        _write(painter, box, _wrapped(row.detail, font, box.width(), 1), font, now.muted)
        serif = _body_font(font)
        _write(painter, box, _wrapped(row.body, serif, box.width(), self.lines[1]), serif, now.ink, row.marks)
        painter.restore()


def _body_font(font: QFont) -> QFont:
    return reading_font(max(font.pointSizeF(), 9) + 0.5)


def _wrapped(text: str, font: QFont, width: float, most: int) -> list[tuple[int, str]]:
    """Each line with its offset. The last is cut short if there is more."""
    text = text[:600].replace("\n", " ")
    layout, offsets, starts = QTextLayout(text, font), Offsets(text), list[int]()
    layout.beginLayout()
    while len(starts) < most and (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        starts.append(offsets.from_qt(line.textStart()))
    layout.endLayout()
    elide = QFontMetrics(font).elidedText
    return [
        (start, elide(text[start:end].rstrip(), Qt.TextElideMode.ElideRight, int(width) + 1))
        for start, end in zip(starts, [*starts[1:], len(text)], strict=False)
    ]


def _write(
    painter: QPainter,
    box: QRectF,
    lines: list[tuple[int, str]],
    font: QFont,
    colour: str,
    marks: Sequence[Span] = (),
) -> None:
    """Moves the top of the box down past what it wrote."""
    metrics = QFontMetrics(font)
    painter.setFont(font)
    painter.setPen(QColor(colour))
    for start, line in lines:
        for mark in marks:
            left, right = (metrics.horizontalAdvance(line[: max(at - start, 0)]) for at in mark)
            lit = QRectF(box.left() + left, box.top(), right - left, metrics.height())
            painter.fillRect(lit, QColor(colours().evidence))
        painter.drawText(int(box.left()), int(box.top()) + metrics.ascent(), line)
        box.setTop(box.top() + metrics.height())

"""Sets an article's text in a calm column, and knows where each stretch of it is on screen."""

from functools import cache

from PySide6.QtCore import QPoint, QRectF, Qt
from PySide6.QtGui import QFont, QResizeEvent, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QFrame, QTextEdit

from newspath.theme import USUAL_SIZE, reading_font
from newspath.widgets.offsets import Offsets
from newspath_engine.articles import Article, Span

_COLUMN = 680
_MARGIN = 36


class Page(QTextEdit):
    def __init__(self) -> None:
        super().__init__()
        self.setReadOnly(True)
        self.setUndoRedoEnabled(False)
        self.setAcceptDrops(False)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self._offsets, self._size = Offsets(""), USUAL_SIZE
        self._article: Article | None = None

    @property
    def selected_span(self) -> Span | None:
        cursor = self.textCursor()
        start, end = map(self._offsets.from_qt, (cursor.selectionStart(), cursor.selectionEnd()))
        return (start, end) if start < end else None

    def scroll_to(self, pixels: int) -> None:
        bar = self.verticalScrollBar()
        bar.setMaximum(max(bar.maximum(), pixels))  # The text below may not be laid out yet.
        bar.setValue(pixels)

    def select_span(self, span: Span) -> None:
        cursor = self.textCursor()
        cursor.setPosition(self._offsets.to_qt(span[0]))
        cursor.setPosition(self._offsets.to_qt(span[1]), QTextCursor.MoveMode.KeepAnchor)
        self.reveal(span)
        self.setTextCursor(cursor)

    def unselect(self) -> None:
        cursor, bar = self.textCursor(), self.verticalScrollBar()
        place = bar.value()
        cursor.clearSelection()
        self.setTextCursor(cursor)
        bar.setValue(place)

    def set_size(self, size: float) -> None:
        """Keeps the reader's place."""
        if size == self._size:
            return
        top, was_scrolled = self.cursorForPosition(QPoint(0, 0)).position(), self.verticalScrollBar().value()
        self._size = size
        self.set_article(self._article)
        if was_scrolled:
            cursor = self.textCursor()
            cursor.setPosition(top)
            self.scroll_to(self.cursorRect(cursor).top())

    def set_article(self, article: Article | None) -> None:
        self._article, self._offsets = article, Offsets(article.text if article else "")
        self.clear()
        if article is None:
            return
        cursor, formats = QTextCursor(self.document()), cache(_formats)
        cursor.beginEditBlock()
        for number, line in enumerate(article.text.replace("\r", " ").split("\n")):
            is_headline = number == 0 and line == article.title and line != article.text
            block, characters = formats(not line.strip(), is_headline, self._size)
            if number:
                cursor.insertBlock(block, characters)
            else:
                cursor.setBlockFormat(block)
            cursor.insertText(line, characters)
        cursor.endEditBlock()
        self._centre_column()
        self.moveCursor(QTextCursor.MoveOperation.Start)
        self.verticalScrollBar().setValue(0)

    def boxes(self, span: Span) -> list[QRectF]:
        """One rectangle in the viewport for each line that the span runs over."""
        start, end = map(self._offsets.to_qt, span)
        boxes = []
        block = self.document().findBlock(start)
        while block.isValid() and block.position() < end:
            self.document().documentLayout().blockBoundingRect(block)  # lays it out, if that is still to do
            layout = block.layout()
            origin = layout.position() - QPoint(0, self.verticalScrollBar().value())
            first, last = start - block.position(), end - block.position()
            for number in range(
                max(layout.lineForTextPosition(max(first, 0)).lineNumber(), 0), layout.lineCount()
            ):
                line = layout.lineAt(number)
                left, right = max(first, line.textStart()), min(last, line.textStart() + line.textLength())
                if left >= right:
                    break
                xs = sorted(line.cursorToX(position)[0] for position in (left, right))  # type: ignore[index]
                boxes.append(QRectF(xs[0], line.y(), xs[1] - xs[0], line.height()).translated(origin))
            block = block.next()
        return boxes

    def offset_at(self, point: QPoint) -> int:
        return self._offsets.from_qt(self.cursorForPosition(point).position())

    def reveal(self, span: Span) -> None:
        """Scrolls only when some of the span is out of sight."""
        if boxes := self.boxes(span):
            top, bottom, height = boxes[0].top(), boxes[-1].bottom(), self.viewport().height()
            if top < 0 or bottom > height:
                bar = self.verticalScrollBar()
                bar.setValue(bar.value() + int(top - max((height - (bottom - top)) / 2, _MARGIN)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._centre_column()

    def _centre_column(self) -> None:
        frame = self.document().rootFrame()
        margins = frame.frameFormat()
        side = max(int(self.viewport().width() - _COLUMN * self._size / USUAL_SIZE) // 2, _MARGIN)
        if margins.leftMargin() != side:
            margins.setMargin(_MARGIN)
            margins.setTopMargin(_MARGIN / 4)
            margins.setLeftMargin(side)
            margins.setRightMargin(side)
            frame.setFrameFormat(margins)


def _formats(is_blank: bool, is_headline: bool, size: float) -> tuple[QTextBlockFormat, QTextCharFormat]:
    block, characters = QTextBlockFormat(), QTextCharFormat()
    heights = QTextBlockFormat.LineHeightTypes
    if is_blank:
        block.setLineHeight(12, heights.FixedHeight.value)
    else:
        block.setLineHeight(6 if is_headline else 10, heights.LineDistanceHeight.value)
    characters.setFont(reading_font(1.52 * size if is_headline else size))
    if is_headline:
        characters.setFontWeight(QFont.Weight.DemiBold)
    return block, characters

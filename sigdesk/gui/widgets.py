"""The small parts that every page is built from. Text given to them is never read as markup."""

import html
from collections.abc import Callable
from typing import override

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from sigdesk.gui import theme

GAP = 12
STRETCH = None

type Part = QWidget | QLayout | None


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    """`role` is title, heading, muted, small or badge."""
    result = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    result.setProperty("role", role)
    return result


def named[W: QWidget](widget: W, name: str) -> W:
    """The widget, with the name that a screen reader says for it."""
    widget.setAccessibleName(name)
    return widget


def tooltip(text: str) -> str:
    """Qt guesses whether a tooltip is markup, so make it markup that shows this very text."""
    return f"<qt>{html.escape(text).replace('\n', '<br>')}</qt>"


def sentence(text: object) -> str:
    """A cause or a finding as a sentence of its own."""
    words = str(text)
    return words[:1].upper() + words[1:] + ("" if words.endswith((".", "?")) else ".")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def set_tone(widget: QWidget, tone: str) -> None:
    """Colour a label or a note as accept, refer or reject."""
    widget.setProperty("tone", tone)
    widget.style().polish(widget)


def draw_lines(
    painter: QPainter, area: QRectF, first: str, second: str, tone: str = "muted"
) -> None:
    """For a delegate: a line and a smaller one below it, both cut to fit. Changes the painter."""
    for text, colour in ((first, "text"), (second, tone)):
        metrics, font = painter.fontMetrics(), painter.font()
        fits = metrics.elidedText(text, Qt.TextElideMode.ElideRight, int(area.width()))
        painter.setPen(QColor(getattr(theme.colours(), colour)))
        painter.drawText(area, Qt.AlignmentFlag.AlignAbsolute | Qt.AlignmentFlag.AlignLeft, fits)
        area = area.translated(0, metrics.height() + 1)
        font.setPointSizeF(font.pointSizeF() * 0.9)
        painter.setFont(font)


def row(*parts: Part, gap: int = 8) -> QBoxLayout:
    """The parts side by side. STRETCH stands for empty space."""
    return _filled(QHBoxLayout(), parts, gap)


def column(*parts: Part, gap: int = 8) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, gap)


def _filled(layout: QBoxLayout, parts: tuple[Part, ...], gap: int) -> QBoxLayout:
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(gap)
    for part in parts:
        if part is STRETCH:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    return layout


def panel(layout: QLayout, role: str = "", margin: int = 0) -> QFrame:
    """A widget around a layout. `role` is card, note or drop."""
    frame = QFrame()
    frame.setProperty("role", role)
    layout.setContentsMargins(margin, margin, margin, margin)
    frame.setLayout(layout)
    return frame


def card(layout: QLayout) -> QFrame:
    return panel(layout, "card", GAP)


def scrolled(content: QWidget) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setWidget(content)
    return area


class Button(QPushButton):
    """`role` is primary or quiet. One without text needs a `tip`, which also names it."""

    def __init__(
        self,
        text: str,
        action: Callable[[], object] | None = None,
        *,
        icon: str = "",
        role: str = "",
        tip: str = "",
    ) -> None:
        super().__init__(text)
        self.setProperty("role", role)
        self.setAutoDefault(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setToolTip(tip)
        self.setAccessibleName("" if text else tip)
        self._glyph = icon, "on_accent" if role == "primary" else "muted"
        if action:
            # The lambda keeps Qt's `checked` argument from the action.
            self.clicked.connect(lambda: action())
        if icon:
            self.setIconSize(QSize(21, 20) if text else QSize(18, 18))
            theme.events.changed.connect(self._recolour)
            self._recolour()

    @override
    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Or Enter would press the dialog's default button, whichever one has the focus.
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)

    def change_icon(self, icon: str) -> None:
        self._glyph = icon, self._glyph[1]
        self._recolour()

    def _recolour(self) -> None:
        self.setIcon(theme.icon(*self._glyph, spaced=bool(self.text())))


class MenuButton(Button):
    """Opens `choices` below itself. With Qt's own `setMenu` a button loses its padding."""

    def __init__(self, text: str, tip: str = "") -> None:
        super().__init__(text, self.open_menu, role="picker", tip=tip)
        self.choices = QMenu(self)
        layout = row(STRETCH, Glyph("down", size=14))
        layout.setContentsMargins(0, 0, 8, 0)
        self.setLayout(layout)

    def open_menu(self) -> None:
        self.choices.popup(self.mapToGlobal(self.rect().bottomLeft()))


class Glyph(QWidget):
    """An icon by itself, in one of the theme's colours."""

    def __init__(self, name: str, tone: str = "muted", size: int = 20) -> None:
        super().__init__()
        self.setFixedSize(size, size)
        self.change(name, tone)

    def change(self, name: str, tone: str) -> None:
        self._name, self._tone = name, tone
        self.update()

    @override
    def paintEvent(self, event: QPaintEvent) -> None:
        colour = getattr(theme.colours(), self._tone)
        pixels = round(self.width() * self.devicePixelRatioF())
        with QPainter(self) as painter:
            painter.drawPixmap(self.rect(), theme.glyph(self._name, colour, pixels))


class Line(QLabel):
    """One line of a user's text, cut short where it would otherwise widen the window."""

    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__(text, textFormat=Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    @override
    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
        with QPainter(self) as painter:
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter, text)


class Note(QFrame):
    """A tinted remark within a page. It is hidden while it has nothing to say."""

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "note")
        self._glyph = Glyph("info", size=18)
        self.text = label(wrap=True)
        layout = row(self._glyph, self.text)
        layout.setContentsMargins(10, 7, 10, 7)
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.hide()

    def say(self, text: str, tone: str = "accent") -> None:
        self.text.setText(text)
        self._glyph.change("warning" if tone in ("refer", "reject") else "info", tone)
        set_tone(self, tone)
        self.setVisible(bool(text))

    @override
    def sizeHint(self) -> QSize:
        # This is also the most that it gets, so it must be for the width that it has.
        hint = super().sizeHint()
        return QSize(hint.width(), max(hint.height(), self.heightForWidth(self.width())))

    @override
    def resizeEvent(self, event: QResizeEvent) -> None:
        self.updateGeometry()


class EmptyState(QFrame):
    """What a place is for and what to do next, shown until there is something in it."""

    def __init__(self, icon: str, title: str, hint: str, *buttons: QWidget) -> None:
        super().__init__()
        self.title = label(title, "heading", wrap=True)
        self.hint = label(hint, "muted", wrap=True)
        for text in (self.title, self.hint):
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._glyph = Glyph(icon, "disabled", 36)
        picture = row(STRETCH, self._glyph, STRETCH)
        actions = row(STRETCH, *buttons, STRETCH)
        actions.setContentsMargins(0, 6, 0, 0)
        layout = column(STRETCH, picture, self.title, self.hint, actions, STRETCH, gap=6)
        layout.setContentsMargins(20, 4, 20, 4)
        self.setLayout(layout)

    def say(self, title: str, hint: str, icon: str = "") -> None:
        if icon:
            self._glyph.change(icon, "reject" if icon == "warning" else "disabled")
        self.title.setText(title)
        self.hint.setText(hint)

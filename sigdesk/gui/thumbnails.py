"""A signer's samples as tiles. Pictures are decoded on the reader and kept in memory only."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import override

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from sigdesk.gui import theme
from sigdesk.gui.pictures import THUMBNAIL, Preview, draw_paper, draw_picture, fitted, preview
from sigdesk.gui.widgets import draw_lines, tooltip
from sigdesk.gui.worker import Latest
from sigdesk.gui.workspace import Workspace
from sigdesk.library import Sample
from sigdesk.signature import InputError, Kind

KINDS = {Kind.SCAN: "Paper", Kind.PEN: "Pen"}
_UNREADABLE = "Cannot be read"


class Thumbnails(QListWidget):
    """A grid with captions, or with `strip` one small row without."""

    def __init__(self, workspace: Workspace, *, strip: bool = False) -> None:
        super().__init__()
        self.setAccessibleName("Known signatures")
        self.setUniformItemSizes(True)
        self._workspace = workspace
        self._loading = Latest(self)
        self.samples: list[Sample] = []
        self.previews: dict[int, Preview] = {}
        self.flags: dict[int, str] = {}
        self.strip = strip
        self.tile = QSize(92, 52) if strip else QSize(226, 130 + 2 * self.fontMetrics().height())
        self.setItemDelegate(_Tile(self))
        self.setViewMode(QListWidget.ViewMode.IconMode)
        self.setMovement(QListWidget.Movement.Static)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setWrapping(not strip)
        if strip:
            self.setFixedHeight(self.tile.height() + 10)
            self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        else:
            self.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)

    def show_samples(self, samples: Sequence[Sample]) -> None:
        if list(samples) == self.samples:
            return
        self.clear()
        self.samples, self.flags = list(samples), {}
        self.previews = {s.id: self.previews[s.id] for s in samples if s.id in self.previews}
        for sample in samples:
            item = QListWidgetItem(f"{KINDS[sample.kind]}: {sample.source}", self)
            added = f"Added {sample.added.astimezone():%Y-%m-%d %H:%M}"
            lines = (sample.source, sample.device, added, f"SHA-256 {sample.sha256[:16]}…")
            item.setToolTip(tooltip("\n".join(filter(None, lines))))
        self._load_next()

    def flag(self, flags: Mapping[int, str]) -> None:
        """Mark samples, by id, with a few words of warning."""
        self.flags |= flags
        for row, sample in enumerate(self.samples):
            self.item(row).setData(
                Qt.ItemDataRole.AccessibleDescriptionRole, self.flags.get(sample.id)
            )
        self.viewport().update()

    def selected(self) -> list[Sample]:
        return [self.samples[index.row()] for index in self.selectedIndexes()]

    def _load_next(self) -> None:
        library = self._workspace.library
        waiting = (
            s
            for s in self.samples
            if s.id not in self.previews and self.flags.get(s.id) != _UNREADABLE
        )
        if (sample := next(waiting, None)) is None:
            self._loading.replace()
            return
        job = self._workspace.reader.start(
            "Reading",
            lambda _: preview(library.item(sample).signature, THUMBNAIL),
            partial(self._loaded, sample),
            refused=partial(self._refused, sample),
        )
        self._loading.replace(job)

    def _loaded(self, sample: Sample, shown: Preview) -> None:
        self.previews[sample.id] = shown
        self.viewport().update()
        self._load_next()

    def _refused(self, sample: Sample, error: InputError) -> None:
        self._workspace.complain(error)
        self.flag({sample.id: _UNREADABLE})
        self._load_next()


class _Tile(QStyledItemDelegate):
    def __init__(self, view: Thumbnails) -> None:
        super().__init__(view)
        self._view = view

    @override
    def sizeHint(
        self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> QSize:
        return self._view.tile

    @override
    def paint(
        self,
        painter: QPainter,
        option: QStyleOptionViewItem,
        index: QModelIndex | QPersistentModelIndex,
    ) -> None:
        view, colours, line = self._view, theme.colours(), option.fontMetrics.height()
        sample = view.samples[index.row()]
        shown, flag = view.previews.get(sample.id), view.flags.get(sample.id)
        paper = QRectF(option.rect).adjusted(
            0, 0, *((-6, 0) if view.strip else (-12, -2 * line - 18))
        )
        chosen = option.state & (QStyle.StateFlag.State_Selected | QStyle.StateFlag.State_HasFocus)
        edge = colours.accent if chosen else colours.refer if flag else ""
        painter.save()
        draw_paper(painter, paper, edge, 2.5 if edge else 1)
        if shown:
            draw_picture(painter, shown.image, fitted(shown.image, paper.adjusted(7, 6, -7, -6)))
        if flag:
            mark = QRectF(paper.right() - 25, paper.top() + 6, 18, 18).toRect()
            painter.drawPixmap(mark, theme.glyph("warning", theme.LIGHT.refer))
        if not view.strip:
            facts = flag or KINDS[sample.kind] + (f"  ·  {shown.facts}" if shown else "")
            place = QRectF(paper.left() + 2, paper.bottom() + 5, paper.width() - 4, line)
            draw_lines(painter, place, sample.source, facts, "refer" if flag else "muted")
        painter.restore()

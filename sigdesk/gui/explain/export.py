"""A figure as a PNG or SVG file, with its title, legend and caption. Touches no widget."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QImage, QPaintDevice, QPainter
from PySide6.QtSvg import QSvgGenerator

from sigdesk.gui import theme
from sigdesk.gui.explain.figure import Figure
from sigdesk.gui.explain.layout import GAP, Zooms
from sigdesk.gui.explain.painting import arrange, paint
from sigdesk.signature import InputError

FORMATS = {".png": "Picture", ".svg": "Drawing"}
PAGE = QSize(1000, 600)
PNG_SCALE = 2


def export(path: Path, title: str, figure: Figure, font: QFont, zooms: Zooms) -> None:
    """The suffix picks the format. Raises InputError when the file cannot be written."""

    def draw(device: QPaintDevice) -> None:
        with QPainter(device) as painter:
            _paint_page(painter, title, figure, font, zooms)

    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    image = QImage(PAGE * PNG_SCALE, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(PNG_SCALE)
    match path.suffix.lower():
        case ".png":
            draw(image)
            image.save(buffer, "PNG")  # type: ignore[call-overload]
        case ".svg":
            # Version 1.1 has clipping, which a zoomed panel needs.
            vectors = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
            vectors.setOutputDevice(buffer)
            vectors.setResolution(image.logicalDpiY())
            vectors.setSize(PAGE)
            vectors.setViewBox(QRect(0, 0, PAGE.width(), PAGE.height()))
            vectors.setTitle(title)
            vectors.setDescription(figure.caption)
            draw(vectors)
        case _:
            raise InputError(path, "a picture is saved as .png or .svg")
    try:
        path.write_bytes(buffer.data().data())
    except OSError as error:
        raise InputError(path, f"cannot be written: {error.strerror}") from error


def _paint_page(painter: QPainter, title: str, figure: Figure, font: QFont, zooms: Zooms) -> None:
    colours, page = theme.colours(), QRectF(0, 0, PAGE.width(), PAGE.height())
    painter.fillRect(page, QColor(colours.surface))
    room = page - QMarginsF(20, 16, 20, 16)
    bold = QFont(font)
    bold.setBold(True)
    painter.setFont(bold)
    painter.setPen(QColor(colours.text))
    heading = painter.fontMetrics().elidedText(
        title, Qt.TextElideMode.ElideMiddle, int(room.width())
    )
    painter.drawText(room, Qt.AlignmentFlag.AlignTop, heading)
    room.setTop(room.top() + painter.fontMetrics().height() + GAP)
    painter.setFont(font)
    below = Qt.AlignmentFlag.AlignBottom | Qt.TextFlag.TextWordWrap
    painter.drawText(room, below, figure.caption)
    room.setBottom(painter.boundingRect(room, below, figure.caption).top() - GAP)
    paint(painter, arrange(figure, room, font, zooms))

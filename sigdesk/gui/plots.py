"""A pyqtgraph plot in the app's theme. Importing it is slow, so only lazily built views do."""

import pyqtgraph as pg

from sigdesk.gui import theme


class Plot(pg.PlotWidget):
    """Override `draw`, and call `redraw` when the data changes. A change of theme calls it too."""

    def __init__(self, name: str, x: str = "", y: str = "") -> None:
        super().__init__(enableMenu=False)
        self.setAccessibleName(name)
        self.setAntialiasing(True)
        self.hideButtons()
        self._titles = {"bottom": x, "left": y}
        theme.events.changed.connect(self.redraw)

    def draw(self) -> None:
        """Add the items, in `theme.colours()`."""

    def redraw(self) -> None:
        colours = theme.colours()
        self.clear()
        self.setBackground(colours.surface)
        for side, title in self._titles.items():
            axis = self.getAxis(side)
            axis.setPen(colours.border)
            axis.setTextPen(colours.muted)
            axis.setStyle(maxTickLevel=0, tickLength=4)
            axis.enableAutoSIPrefix(False)
            axis.setLabel(title, color=colours.muted)
        self.draw()

"""Which display is the customer's. The choice belongs to the computer, not to the library."""

from PySide6.QtGui import QGuiApplication, QScreen

from sigdesk.gui.workspace import settings

AUTOMATIC = "automatic"
SHARED = "shared"
_KEY = "counter/display"


def available() -> dict[str, str]:
    """Each choice in words, by its key."""
    return {AUTOMATIC: "The second display, if there is one", SHARED: "Take turns on one"} | {
        screen.name(): f"{screen.name()} ({screen.size().width()} × {screen.size().height()})"
        for screen in QGuiApplication.screens()
        if screen.name()
    }


def chosen() -> str:
    return str(settings().value(_KEY, AUTOMATIC))


def choose(key: str) -> None:
    settings().setValue(_KEY, key)


def assign() -> tuple[QScreen, QScreen | None]:
    """The clerk's display and the customer's, which is None when they take turns."""
    screens, wanted = QGuiApplication.screens(), chosen()
    if wanted == SHARED or len(screens) == 1:
        return screens[0], None
    customer = next((screen for screen in screens if screen.name() == wanted), screens[-1])
    return next(screen for screen in screens if screen is not customer), customer

"""The languages of the customer's surface: English, and one for each compiled translation."""

from PySide6.QtCore import QCoreApplication, QLocale, QTranslator

from sigdesk.models import RESOURCES

FOLDER = RESOURCES / "translations"
_PREFIX = "customer_"


def available() -> dict[str, str]:
    """Each language's English name, by its code."""
    codes = ["en", *sorted(path.stem.removeprefix(_PREFIX) for path in FOLDER.glob("*.qm"))]
    return {code: QLocale.languageToString(QLocale(code).language()) for code in codes}


class Language(QTranslator):
    """In force from `choose` until it is destroyed. An unknown code gives English."""

    def choose(self, code: str) -> None:
        QCoreApplication.removeTranslator(self)
        if self.load(str(FOLDER / f"{_PREFIX}{code}.qm")):
            QCoreApplication.installTranslator(self)

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QPushButton

from sigdesk.gui.dialogs import about


def test_the_about_box_leads_to_each_licence(window, workspace, answer, qtbot):
    seen = []

    def open_licences(box):
        (button,) = (each for each in box.findChildren(QPushButton) if "licences" in each.text())
        button.clicked.connect(box.accept)
        QTimer.singleShot(0, button.click)

    def read_one(dialog):
        qtbot.waitUntil(lambda: dialog.names.count() > 0, timeout=30_000)
        (fonts,) = dialog.names.findItems("Noto", Qt.MatchFlag.MatchStartsWith)
        dialog.names.setCurrentItem(fonts)
        seen.extend([dialog.licence.text(), dialog.terms.toPlainText()])
        dialog.accept()

    answer(open_licences)
    answer(read_one)
    about.show(workspace, window)
    assert seen[0] == "Licence: OFL-1.1" and "SIL OPEN FONT LICENSE" in seen[1]

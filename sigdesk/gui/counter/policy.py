"""The supervisor's settings: strictness with its measured cost, attempts, and the surface."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QGridLayout,
    QPlainTextEdit,
    QRadioButton,
    QWidget,
)

from sigdesk.counter.rules import ATTEMPTS, ENROLLED, Rules, choices, pen_scale
from sigdesk.counter.supervisor import Supervisor
from sigdesk.gui.counter import displays, languages
from sigdesk.gui.widgets import GAP, STRETCH, Button, Note, column, label, panel, row, sentence
from sigdesk.signature import InputError

_IDLE_SECONDS = (10, 20, 30, 60, 120, 300)
_RATES = {
    "false_accept": "Forgeries\naccepted",
    "false_reject": "Genuine\nrejected",
    "refer": "Referred",
}


class PolicyForm(QWidget):
    saved = Signal()

    def __init__(self, supervisor: Supervisor) -> None:
        super().__init__()
        self._supervisor = supervisor
        rules = supervisor.desk.rules
        self.levels: dict[str, QRadioButton] = {}
        self.attempts = _choice({count: str(count) for count in ATTEMPTS}, rules.attempts)
        self.refresh = QCheckBox("Let clearly accepted signatures refresh the references")
        self.refresh.setChecked(rules.refresh)
        measured = (
            f"Measured per attempt, with {ENROLLED} references and skilled forgers, on"
            f" {pen_scale().measured_writers} people whom the models never saw. That is few, so 0%"
            " does not mean never. “Referred” is the mean over genuine and forged signatures."
        )
        deciding = column(
            label("How strict", "heading"),
            self._strictness(rules.strictness),
            label(measured, "small", wrap=True),
            _form({"Attempts before a supervisor": self.attempts}),
            self.refresh,
            STRETCH,
            gap=16,
        )

        self.language = _choice(languages.available(), rules.language)
        self.display = _choice(displays.available(), displays.chosen())
        waits = sorted({*_IDLE_SECONDS, rules.idle_seconds})
        self.idle = _choice({wait: f"{wait} seconds" for wait in waits}, rules.idle_seconds)
        self.consent = QPlainTextEdit(rules.consent, tabChangesFocus=True)
        self.consent.setAccessibleName("Consent text")
        self.consent.setPlaceholderText(
            "Leave this empty for the built-in text, in the language above"
        )
        fields = {
            "Language": self.language,
            "Display": self.display,
            "Wipe idle ink after": self.idle,
        }
        showing = column(
            label("The customer's screen", "heading"),
            _form(fields),
            label("Consent text"),
            self.consent,
            gap=GAP,
        )

        self.note = Note()
        self.save = Button("Save", self._save, role="primary")
        cards = row(panel(deciding, "card", 18), panel(showing, "card", 18), gap=GAP)
        footer = row(self.note, self.save, gap=GAP)
        footer.insertStretch(1)
        footer.setStretch(0, 100)
        layout = column(cards, footer, gap=GAP)
        for part in (0, 1):
            cards.setStretch(part, 1)
        layout.setStretch(0, 1)
        self.setLayout(layout)

    def _strictness(self, chosen: str) -> QGridLayout:
        grid = QGridLayout()
        grid.setVerticalSpacing(GAP)
        right = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom
        for place, heading in enumerate(_RATES.values(), 1):
            text = label(heading, "muted")
            text.setAlignment(right)
            grid.addWidget(text, 0, place)
        for line, (name, rates) in enumerate(choices().items(), 1):
            level = self.levels[name] = QRadioButton(name.capitalize())
            level.setChecked(name == chosen)
            grid.addWidget(level, line, 0)
            said = []
            for place, (key, heading) in enumerate(_RATES.items(), 1):
                rate = f"{getattr(rates, key):.1f}%"
                grid.addWidget(label(rate, "heading"), line, place, right)
                said.append(f"{heading.replace('\n', ' ')} {rate}")
            level.setAccessibleDescription(", ".join(said))
        return grid

    def _save(self) -> None:
        try:
            rules = Rules(
                next((name for name, level in self.levels.items() if level.isChecked()), ""),
                self.attempts.currentData(),
                self.refresh.isChecked(),
                self.idle.currentData(),
                self.language.currentData(),
                self.consent.toPlainText().strip(),
            )
            self._supervisor.set_rules(rules)
        except InputError as error:
            self.note.say(sentence(error.cause), "reject")
            return
        displays.choose(self.display.currentData())
        self.note.say("Saved. It applies from the next customer on.", "accept")
        self.saved.emit()


def _choice[T](options: dict[T, str], chosen: T) -> QComboBox:
    box = QComboBox()
    for key, text in options.items():
        box.addItem(text, key)
    box.setCurrentIndex(max(0, box.findData(chosen)))
    return box


def _form(fields: dict[str, QComboBox]) -> QFormLayout:
    form = QFormLayout()
    form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.FieldsStayAtSizeHint)
    form.setSpacing(GAP)
    for name, widget in fields.items():
        widget.setAccessibleName(name)
        form.addRow(name, widget)
    return form

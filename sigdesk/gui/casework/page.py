"""The Cases page: one case at a time, from its items to its report."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import cast

from PySide6.QtWidgets import QFileDialog, QStackedWidget, QTabBar

from sigdesk.casework import archive
from sigdesk.casework.case import Role, versions
from sigdesk.casework.examination import Bench
from sigdesk.casework.results import write_results
from sigdesk.casework.store import Cases
from sigdesk.gui.casework.desk import Desk, Tab
from sigdesk.gui.casework.details import DetailsTab, Log
from sigdesk.gui.casework.dialogs import NewCaseDialog
from sigdesk.gui.casework.fields import Picker
from sigdesk.gui.casework.items import Items
from sigdesk.gui.casework.measurements import KnownSignatures, Measurements
from sigdesk.gui.casework.overlay import Overlay
from sigdesk.gui.casework.pen import Pen
from sigdesk.gui.casework.side_by_side import SideBySide
from sigdesk.gui.casework.verdict import VerdictTab
from sigdesk.gui.dialogs.base import confirm
from sigdesk.gui.exports import choose_target
from sigdesk.gui.pages import Page
from sigdesk.gui.widgets import (
    STRETCH,
    Button,
    EmptyState,
    MenuButton,
    card,
    column,
    label,
    panel,
    row,
    sentence,
)
from sigdesk.gui.workspace import Workspace
from sigdesk.library import LibraryError
from sigdesk.progress import Progress

TABS: dict[str, type[Tab]] = {
    "Items": Items,
    "Verdict": VerdictTab,
    "Side by side": SideBySide,
    "Overlay": Overlay,
    "Measurements": Measurements,
    "Known matrix": KnownSignatures,
    "Replay": Pen,
    "Details": DetailsTab,
    "Log": Log,
}


class CasesPage(Page):
    """A tab is built when it is first shown."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.tabs: dict[str, Tab] = {}
        self.desk: Desk
        try:
            self.desk = Desk(workspace, Cases(workspace.library), self)
        except LibraryError as error:
            refusal = EmptyState("warning", "This library cannot hold cases", sentence(error.cause))
            self.arrange(row(label("Cases", "title")), card(column(refusal)))
            return
        # Only a page that has a desk offers these to the menus.
        self.open_files, self.save_report = self._add_questioned, self._report

        self.picker = Picker("Case", 24)
        self.menu = MenuButton("Case")
        self._commands = {
            text: self.menu.choices.addAction(text, command)
            for text, command in (
                ("New Case…", self.new_case),
                ("Import Case…", self.import_case),
                ("Export Case…", self.export_case),
                ("Export Results as CSV…", self.export_table),
                ("Erase Case…", self.erase_case),
            )
        }
        self.examine = Button("Examine", self.desk.examine, icon="verify", role="primary")
        self.report = Button("Report…", self._report, icon="report")
        self.bar = QTabBar(expanding=False)
        self.bar.setAccessibleName("Tools")
        for title in TABS:
            self.bar.addTab(title)
        self.pickers = {
            role: Picker(f"{role.title()} signature", 13) for role in (Role.QUESTIONED, Role.KNOWN)
        }
        self._arrange()

        self.picker.activated.connect(self._open)
        self.bar.currentChanged.connect(self._refresh)
        for role, picker in self.pickers.items():
            picker.activated.connect(lambda index, role=role: self._choose(role, index))
        self.desk.changed.connect(self._refresh)
        self.desk.tab_wanted.connect(self.show_tab)
        workspace.changed.connect(self.desk.reload)
        self._refresh()
        # Whether results are current depends on a digest of the models, which takes a moment.
        workspace.reader.start("Starting", lambda _: versions(), lambda _: self.desk.reload())

    def show_tab(self, title: str) -> Tab | None:
        """None while the case lacks the items that this tab needs."""
        self.bar.setCurrentIndex(list(TABS).index(title))
        return self.tabs.get(title)

    def new_case(self) -> None:
        if NewCaseDialog(self, self.desk).ask():
            self.bar.setCurrentIndex(0)

    def import_case(self) -> None:
        kinds = f"Case archives (*{archive.SUFFIX});;All files (*)"
        name, _ = QFileDialog.getOpenFileName(self, "Import a case", filter=kinds)
        desk, cases = self.desk, self.desk.cases

        def take(progress: Progress) -> tuple[archive.Archive, int]:
            content = archive.read_archive(Path(name), progress)
            return content, archive.import_case(cases, content)

        def recheck(taken: tuple[archive.Archive, int]) -> None:
            content, case = taken
            desk.open(case)
            bench, done = desk.bench, f"Imported {desk.case.details.identifier}."
            desk.run(
                "Examining",
                lambda progress: archive.recheck(content, bench, progress),
                lambda found: self.workspace.notify(
                    f"{done} {found[1]}", "info" if found[0] else "problem"
                ),
            )

        if name:
            desk.run("Importing the case", take, recheck)

    def export_case(self) -> None:
        def write(path: Path, bench: Bench, progress: Progress) -> str:
            sha256 = archive.export_case(bench.cases, bench.case, path, progress)
            return f". It is not encrypted. Its SHA-256 starts with {sha256[:16]}"

        self._write("Export the case", {archive.SUFFIX: "Case archive"}, write)

    def export_table(self) -> None:
        def write(path: Path, bench: Bench, progress: Progress) -> None:
            write_results(bench.cases, bench.examine(progress).case, path)

        self._write("Export the results", {".csv": "Table"}, write)

    def erase_case(self) -> None:
        desk, case = self.desk, self.desk.case
        text = "Its files, notes and results are erased for good. Backups and archives keep them."
        if confirm(self, f"Erase {case.details.identifier}?", text, "Erase"):
            desk.run("Erasing", lambda _: desk.cases.erase(case.id), bool)

    def _report(self) -> None:
        def write(path: Path, bench: Bench, progress: Progress) -> None:
            from sigdesk.report import write_case

            write_case(path, bench, progress)

        if self.report.isEnabled():
            self._write("Save the report", {".pdf": "PDF"}, write)
        else:
            self.workspace.notify("A report needs a case with known and questioned signatures")

    def _add_questioned(self) -> None:
        if self.desk.is_open:
            cast(Items, self.show_tab("Items")).listings[Role.QUESTIONED].open_files()
        else:
            self.new_case()

    def _write(
        self,
        title: str,
        formats: dict[str, str],
        write: Callable[[Path, Bench, Progress], str | None],
    ) -> None:
        """`write` may return more to say about the file."""
        bench, stem = self.desk.bench, re.sub(r"[^\w-]+", "-", self.desk.case.details.identifier)
        if path := choose_target(self, title, stem.strip("-")[:60] or "case", formats):
            self.desk.run(
                f"Saving {path.name}",
                lambda progress: write(path, bench, progress),
                lambda more: self.workspace.notify(f"Saved {path}{more or ''}"),
            )

    def _arrange(self) -> None:
        start = EmptyState(
            "casework",
            "No case yet",
            "A case takes known and questioned signatures through to a report that you can sign.",
            Button("New case…", self.new_case, role="primary"),
            Button("Import a case…", self.import_case),
        )
        self._lacking = EmptyState("open", "", "Add them on the Items tab.")
        self._stack, self._body = QStackedWidget(), QStackedWidget()
        self._stack.addWidget(card(column(self._lacking)))
        tools = panel(row(self.bar, STRETCH, *self.pickers.values()))
        tools.setFixedHeight(
            max(picker.sizeHint().height() for picker in self.pickers.values()) + 2
        )
        self._body.addWidget(card(column(start)))
        self._body.addWidget(panel(column(tools, self._stack)))
        actions = row(self.picker, self.menu, STRETCH, self.report, self.examine)
        self.arrange(row(label("Cases", "title"), actions, gap=18), self._body)

    def _open(self, index: int) -> None:
        self.desk.open(self._cases[index])

    def _choose(self, role: Role, index: int) -> None:
        self.desk.choose([each for each in self.desk.case.exhibits if each.role is role][index])

    def _refresh(self) -> None:
        desk, identifiers = self.desk, self.desk.cases.identifiers()
        self._cases = list(identifiers.values())
        shown = desk.is_open and desk.case.id in self._cases
        ready = shown and bool(desk.case.known and desk.case.questioned)
        self.picker.offer(list(identifiers), self._cases.index(desk.case.id) if shown else -1)
        self.picker.setVisible(shown)
        self.examine.setEnabled(ready and not desk.examining)
        self.report.setEnabled(ready)
        for action, enabled in zip(
            self._commands.values(), (True, True, shown, ready, shown), strict=True
        ):
            action.setEnabled(enabled)
        self._body.setCurrentIndex(shown)
        if shown:
            self._refresh_tab(self.bar.tabText(self.bar.currentIndex()))

    def _refresh_tab(self, title: str) -> None:
        desk, kind = self.desk, TABS[title]
        missing = [role for role in kind.roles if desk.chosen(role) is None]
        for role, picker in self.pickers.items():
            picker.setVisible(kind.picks and role in kind.roles and not missing)
            if side := [each for each in desk.case.exhibits if each.role is role]:
                current = side.index(desk.chosen(role) or side[0])
                picker.offer([each.title for each in side], current)
        if missing:
            needs = f"This needs {' and '.join(missing)} signatures"
            self._lacking.say(needs, "Add them on the Items tab.")
            self._stack.setCurrentIndex(0)
            return
        if title not in self.tabs:
            self.tabs[title] = kind(desk)
            self._stack.addWidget(self.tabs[title])
        self._stack.setCurrentWidget(self.tabs[title])
        self.tabs[title].refresh()

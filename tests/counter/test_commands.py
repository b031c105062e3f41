"""`sigdesk counter …`, on a library that is open elsewhere at the same time."""

from zipfile import ZipFile

import pytest

from sigdesk.cli import main
from sigdesk.counter import consent
from sigdesk.counter.supervisor import Supervisor
from tests.counter.conftest import KEY, SUPERVISOR


@pytest.fixture
def run(desk, monkeypatch, capsys):
    monkeypatch.setenv("SIGDESK_LIBRARY", "another library, which the option outranks")
    monkeypatch.setenv("SIGDESK_PASSPHRASE", KEY)
    monkeypatch.setenv("SIGDESK_SUPERVISOR_PASSPHRASE", SUPERVISOR)

    def command(*arguments):
        with pytest.raises(SystemExit) as end:
            main(["counter", "--library", str(desk.library.path), *map(str, arguments)])
        return end.value.code, "".join(capsys.readouterr())

    return command


@pytest.fixture
def folders(tmp_path, hand):
    root = tmp_path / "customers"
    for name, count in (("Customer B (B-17)", 5), ("Customer C (senior)", 2), ("Customer D", 1)):
        (root / name).mkdir(parents=True)
        for item in hand.items[:count]:
            (root / name / item.source).write_bytes(item.data)
    (root / "Customer D" / "broken.csv").write_text("no signature")
    return root


def test_import_goes_past_a_bad_folder_and_can_be_run_again(run, desk, folders):
    code, said = run("import", folders, "--consent", "Paper forms")
    assert code == 2 and "2 added, 1 skipped" in said
    assert "Customer D: skipped, broken.csv: " in said and "(senior): added, only 2 of" in said
    people = desk.library.signers()
    assert [(p.name, p.number, p.traces) for p in people] == [
        ("Customer B", "B-17", 5),
        ("Customer C (senior)", "", 2),
    ]
    given = consent.latest(desk.db, people[0].id)
    assert (given.text, given.on_screen) == ("Paper forms", False)
    (folders / "Customer D" / "broken.csv").unlink()
    assert "1 added, 2 skipped" in run("import", folders)[1]
    assert consent.latest(desk.db, desk.library.find("Customer D").id) is None


def test_import_of_a_folder_without_folders(run, tmp_path):
    code, said = run("import", tmp_path / "missing")
    assert code == 2 and "one folder for each customer" in said


def test_export_needs_the_supervisor(run, customer, tmp_path, monkeypatch):
    assert run("export", "1001", tmp_path / "a.zip")[0] == 0
    with ZipFile(tmp_path / "a.zip") as archive:
        assert len(archive.namelist()) == 6
    monkeypatch.setenv("SIGDESK_SUPERVISOR_PASSPHRASE", "a guess")
    code, said = run("export", "1001", tmp_path / "b.zip")
    assert code == 2 and "not the supervisor's" in said and not (tmp_path / "b.zip").exists()


def test_the_log_is_printed_or_exported(run, desk, customer, hand, tmp_path):
    desk.verify(customer, hand.wrong[0])
    [line] = run("log", "--only", "reject")[1].splitlines()
    assert "signature  reject  Customer A  1001" in line
    assert run("log", "--day", "2001-01-01") == (0, "")
    assert run("log", "--only", "nonsense")[0] == 2
    run("log", "--search", "customer a", "--csv", tmp_path / "day.csv")
    assert (tmp_path / "day.csv").read_text().count("Customer A") == 2


def test_a_forgotten_passphrase_is_replaced_and_that_is_logged(run, desk, monkeypatch):
    monkeypatch.setenv("SIGDESK_SUPERVISOR_PASSPHRASE", "a new passphrase")
    assert run("supervisor")[0] == 0
    Supervisor(desk, "a new passphrase")
    assert "passphrase was replaced" in run("log")[1]

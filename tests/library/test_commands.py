"""`sigdesk library` and `sigdesk signers`."""

import json

import pytest

from sigdesk import cli
from sigdesk.library import is_encrypted

SECRET = "a long secret"


@pytest.fixture
def run(library, scribble, capsys, monkeypatch):
    """Runs a command on a library of one signer. Returns its exit code and its output."""
    library.add_samples(library.add_signer("[b]Signer[/b] A", "17").id, [scribble(0)])
    library.close()
    monkeypatch.setenv("SIGDESK_LIBRARY", str(library.path))
    monkeypatch.delenv("SIGDESK_PASSPHRASE", raising=False)

    def command(*arguments):
        with pytest.raises(SystemExit) as end:
            cli.main([str(argument) for argument in arguments])
        return end.value.code, "".join(capsys.readouterr())

    return command


def test_signers_are_listed_as_text_and_as_json(run):
    assert "[b]Signer[/b] A" in run("signers")[1]
    (listed,) = json.loads(run("signers", "--json")[1])
    assert (listed["name"], listed["samples"]) == ("[b]Signer[/b] A", 1)
    assert json.loads(run("signers", "nobody", "--json")[1]) == []


def test_the_passphrase_comes_from_the_environment(run, path, monkeypatch):
    code, output = run("library", "encrypt")
    assert code == 2 and "SIGDESK_PASSPHRASE" in output
    monkeypatch.setenv("SIGDESK_PASSPHRASE", SECRET)
    assert run("library", "encrypt")[0] == 0
    assert is_encrypted(path)
    assert "Signer" in run("signers")[1]
    monkeypatch.setenv("SIGDESK_PASSPHRASE", "another one")
    code, output = run("signers")
    assert code == 2 and "wrong" in output


def test_a_backup_restores_a_ruined_library(run, path, tmp_path):
    assert run("library", "backup", tmp_path / "copy")[0] == 0
    path.write_bytes(path.read_bytes()[:5000])
    code, output = run("library", "check")
    assert code == 2 and "damaged" in output
    assert run("library", "restore", tmp_path / "copy")[0] == 0
    assert "intact" in run("library", "check")[1]
    assert "Signer" in run("signers")[1]


def test_erasing_by_customer_number(run, path):
    assert run("library", "erase", "17", "--yes")[0] == 0
    assert b"[b]Signer" not in path.read_bytes()
    assert "intact" in run("library", "check")[1]


def test_a_mistyped_library_is_not_created(run, tmp_path):
    assert run("library", "check", "--library", tmp_path / "typo")[0] == 2
    assert not (tmp_path / "typo").exists()

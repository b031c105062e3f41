import pytest

from sigdesk.cli import main


@pytest.fixture
def sigdesk(capsys, tmp_path, monkeypatch):
    """Runs the command line in a scratch folder, checks its exit status, and gives its output."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SIGDESK_LIBRARY", "here.sigdesk")
    monkeypatch.delenv("SIGDESK_PASSPHRASE", raising=False)

    def command(*words, status=0):
        with pytest.raises(SystemExit) as end:
            main([str(word) for word in words])
        printed = capsys.readouterr()
        assert end.value.code == status, printed.err
        return printed

    return command

import json

import pytest

from sigdesk.cli import main
from tests.casework.helpers import copied, pages_of, pen, saved


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Runs `sigdesk`, checks its exit status, and returns what it printed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SIGDESK_LIBRARY", "here.sigdesk")
    monkeypatch.delenv("SIGDESK_PASSPHRASE", raising=False)

    def command(words, status=0):
        with pytest.raises(SystemExit) as end:
            main(words.split())
        printed = capsys.readouterr()
        assert end.value.code == status, printed.err
        return printed.err if status else printed.out

    return command


def test_a_case_from_files_to_a_report_and_another_library(run, tmp_path):
    saved(tmp_path / "known", pen(0), pen(1), pen(2))
    (saved(tmp_path / "asked", pen(5), copied(pen(0))) / "bad.png").write_text("no")
    run("case new A-1 --examiner Examiner")
    assert run("case add A-1 known known") == "Added K1, K2, K3\n"
    assert "bad.png" in run("case add A-1 questioned asked", status=2)
    assert "2 questioned, no current results" in run("case list")
    assert "Q1 copy.inkml: Refer: superimposes on K1" in run("case examine A-1 --csv out.csv")
    run("case edit A-1 --opinion Undecided")
    run("case report A-1 out.pdf")
    assert "Undecided" in " ".join(pages_of(tmp_path / "out.pdf"))
    assert json.loads(run("case list --json"))[0]["examined"]

    run("case export A-1 out.sigcase")
    assert "scores are the same" in run("case import out.sigcase --library other.sigdesk")
    assert run("case examine A-1 --json") == run("case examine A-1 --json --library other.sigdesk")
    assert "intact" in run("library check")
    run("case erase A-1 --yes")
    assert run("case list --json") == "[]\n"


def test_a_refused_archive_does_not_even_create_a_library(run, tmp_path):
    (tmp_path / "bad.sigcase").write_bytes(b"PK" * 50)
    assert "bad.sigcase: this is not a case archive" in run("case import bad.sigcase", status=2)
    assert [path.name for path in tmp_path.iterdir()] == ["bad.sigcase"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("case new A-1", "another case has this identifier"),
        ("case report B-2 out.pdf", "no case is called 'B-2'"),
        ("case examine A-1", "needs a known and a questioned"),
        ("case add A-1 forged x.png", "known or questioned"),
        ("case edit A-1 --profile best", "no such profile"),
        ("case export A-1 here.sigdesk", "the library itself"),
    ],
)
def test_bad_input_gets_one_line(run, words, cause):
    run("case new A-1")
    (line,) = run(words, status=2).splitlines()
    assert cause in line

from sigdesk.cli import options


def test_a_log_gets_ever_rarer_lines_and_none_for_a_short_job(monkeypatch, capsys):
    now = 0
    monkeypatch.setattr(options.time, "monotonic", lambda: now)
    with options.progress_bar() as progress:
        for now in range(200):
            progress(now, 200, "Working")
    lines = capsys.readouterr().err.splitlines()
    assert lines == [f"Working: {done}/200" for done in (1, 2, 4, 8, 16, 32, 64, 124, 184)]

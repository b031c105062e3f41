import re
from pathlib import Path

from sigdesk.gui.verification.views import VIEWS

PAGE = (Path(__file__).parents[3] / "docs/explanations.md").read_text(encoding="utf-8")


def test_the_example_runs(capsys):
    (example,) = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
    exec(example, {})
    assert capsys.readouterr().out.count("window widths") == 3


def test_every_tab_is_described():
    assert not [entry.title for entry in VIEWS if f"\n| {entry.title} |" not in PAGE]

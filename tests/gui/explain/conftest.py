from dataclasses import replace

import pytest

import sigdesk
from sigdesk.engine.panel import Panel
from sigdesk.gui.verification.views import Views
from sigdesk.models import SHIPPED
from sigdesk.synthesis import practice_signer


def explained(known, questioned, *experts):
    """A Classic verdict, with these experts' explanations too, whatever the profiles hold."""
    verdict = sigdesk.enroll(known, "classic").verify(questioned)
    opinions, _ = Panel(verdict.known, experts, SHIPPED).hear(questioned)
    more = {name: opinion.explanation for name, opinion in opinions.items()}
    return replace(verdict, explanations={**verdict.explanations, **more})


@pytest.fixture(scope="session")
def hand():
    return practice_signer(2)


@pytest.fixture(scope="session")
def scan(hand):
    experts = "network", "strokes", "ink-flow", "line-quality", "proportions"
    return explained([hand.scan(i) for i in range(4)], hand.forged_scan(0), *experts)


@pytest.fixture(scope="session")
def pen(hand):
    return explained([hand.trace(i) for i in range(4)], hand.forged_trace(0), "warping")


@pytest.fixture
def views(qtbot):
    widget = Views()
    qtbot.addWidget(widget)
    widget.resize(1200, 540)
    widget.show()
    return widget


@pytest.fixture
def drawn(views, qtbot):
    """Call it to wait until the current tab's picture is on the screen."""
    return lambda: qtbot.waitUntil(lambda: views.ready, timeout=20_000)


@pytest.fixture
def show(views, drawn):
    """`show(verdict, title)` is that view, once it is drawn."""

    def opened(verdict, title):
        views.show_verdict(verdict)
        view = views.show_view(title)
        drawn()
        return view

    return opened

from dataclasses import replace
from functools import cache

import numpy as np
import pytest

import sigdesk
from sigdesk import Decision, InputError, Scan
from sigdesk.engine.complexity import complexity
from sigdesk.expert import Abstain
from sigdesk.progress import Cancelled
from sigdesk.synthesis import alter
from sigdesk.synthesis.practice import practice_signer

KINDS = pytest.mark.parametrize("kind", ["scan", "trace"])
PROFILES = pytest.mark.parametrize("profile", ["default", "classic"])


@cache
def made(kind, index, signer=1):
    return getattr(practice_signer(signer), kind)(index)


def known(kind, count=5):
    return [made(kind, index) for index in range(count)]


def codes(verdict):
    return [finding.code for finding in verdict.findings]


@KINDS
@PROFILES
def test_the_signer_is_accepted_and_a_stranger_rejected(kind, profile):
    signer = sigdesk.enroll(known(kind), profile)
    own = [signer.verify(made(kind, index)) for index in range(5, 9)]
    forged = [signer.verify(made(f"forged_{kind}", index)) for index in range(4)]
    assert Decision.ACCEPT in {verdict.decision for verdict in own}
    assert np.mean([v.score for v in own]) > max(v.score for v in forged)
    assert signer.verify(made(kind, 0, signer=2)).decision is Decision.REJECT
    assert sum(own[0].contributions.values()) == pytest.approx(own[0].score)
    assert own[0].explanations.keys() == own[0].experts.keys()


@KINDS
@PROFILES
def test_the_same_inputs_give_the_same_verdict(kind, profile):
    def afresh():
        signer = sigdesk.enroll(map(replace, known(kind, 3)), profile)
        return signer.verify(replace(made(kind, 6))).as_json()

    assert afresh() == afresh()


@KINDS
@PROFILES
@pytest.mark.parametrize("count", [1, 2])
def test_few_references_work_and_are_mentioned(kind, profile, count):
    signer = sigdesk.enroll(known(kind, count), profile)
    own, other = (signer.verify(made(kind, 6, number)) for number in (1, 2))
    assert own.score > other.score
    assert "few-references" in codes(own)


@KINDS
def test_fifty_references_are_the_limit(kind):
    signer = sigdesk.enroll(known(kind, 50))
    assert signer.verify(made(kind, 50)).decision is Decision.ACCEPT
    with pytest.raises(InputError, match="the limit is 50"):
        sigdesk.enroll(known(kind, 51))


def test_no_references_and_no_such_profile_are_refused():
    with pytest.raises(InputError, match="at least one"):
        sigdesk.enroll([])
    with pytest.raises(InputError, match="no such profile"):
        sigdesk.enroll(known("trace"), "best")


@KINDS
@PROFILES
def test_a_copy_of_a_reference_is_never_accepted(kind, profile):
    copy = alter.rotate(alter.scale(made(kind, 2), 0.8), 4)
    verdict = sigdesk.enroll(known(kind), profile).verify(copy)
    assert (verdict.decision, verdict.log10_lr) == (Decision.REFER, 0)
    assert codes(verdict)[0] == "duplicate"
    assert verdict.what_if(verdict.scale.fusion).decision is Decision.REFER


@KINDS
def test_copies_among_the_references_count_once(kind):
    plain, repeated = sigdesk.enroll(known(kind, 3)), sigdesk.enroll(known(kind, 3) * 2)
    assert repeated.copies == (3, 4, 5)
    assert repeated.verify(made(kind, 6)).score == plain.verify(made(kind, 6)).score


@KINDS
def test_one_wrong_reference_does_not_open_the_door(kind):
    signer = sigdesk.enroll([*known(kind, 4), made(kind, 0, signer=2)])
    assert signer.outliers == (4,)
    verdict = signer.verify(made(kind, 1, signer=2))
    assert verdict.decision is Decision.REJECT
    assert "outlier-reference" in codes(verdict)


@KINDS
def test_two_references_by_two_people_vouch_for_neither(kind):
    signer = sigdesk.enroll([made(kind, 0), made(kind, 0, signer=2)])
    for number in (1, 2):
        verdict = signer.verify(made(kind, 1, number))
        assert verdict.log10_lr <= 0
        assert "references-disagree" in codes(verdict)


@pytest.mark.parametrize(("theirs", "asked"), [("scan", "trace"), ("trace", "scan")])
def test_paper_and_pen_are_compared_by_shape(theirs, asked):
    signer = sigdesk.enroll(known(theirs))
    own, other = (signer.verify(made(asked, 6, number)) for number in (1, 2))
    assert "shape-only" in codes(own)
    assert own.log10_lr > 0
    assert other.decision is Decision.REJECT


def test_a_trace_without_timing_is_compared_by_shape():
    verdict = sigdesk.enroll(known("trace")).verify(replace(made("trace", 6), t=None))
    assert "shape-only" in codes(verdict)


def test_a_signer_with_both_kinds_compares_like_with_like():
    signer = sigdesk.enroll([*known("scan", 3), *known("trace", 3)])
    assert [signer.verify(made(kind, 6)).comparison for kind in ("scan", "trace")] == [
        "scan",
        "pen",
    ]


def test_a_blank_page_gets_no_score():
    blank = Scan(np.full((200, 400), 250, np.uint8), source="blank.png")
    with pytest.raises(InputError, match=r"blank\.png: the image is blank"):
        sigdesk.enroll(known("scan", 2)).verify(blank)
    with pytest.raises(InputError, match=r"blank\.png"):
        sigdesk.enroll([blank])


def test_an_expert_that_fails_becomes_a_finding(monkeypatch):
    def fail(self, questioned):
        raise Abstain("it has its reasons")

    monkeypatch.setattr("sigdesk.scan.proportions.Proportions.compare", fail)
    verdict = sigdesk.enroll(known("scan")).verify(made("scan", 6))
    assert "proportions" not in verdict.experts
    assert "it has its reasons" in verdict.findings[-1].message


def test_progress_can_cancel_an_enrolment():
    def cancel(done, total, label):
        if done:
            raise Cancelled

    with pytest.raises(Cancelled):
        sigdesk.enroll(known("trace"), progress=cancel)


def test_a_circle_is_too_simple_and_a_name_is_not():
    angle = np.linspace(0, 2 * np.pi, 100)
    circle = sigdesk.Trace(np.cos(angle), np.sin(angle), np.zeros(100, int))
    assert complexity(circle).turns == pytest.approx(2, abs=0.6)
    assert complexity(circle).too_simple
    assert not complexity(made("trace", 0)).too_simple

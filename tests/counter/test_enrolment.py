import numpy as np
import pytest

from sigdesk import InputError
from sigdesk.counter import consent, replays
from sigdesk.counter.consent import Consent
from sigdesk.counter.enrolment import MOST_REPEATS, Enrolment, Remark, require_new
from sigdesk.formats.traces import build_trace
from sigdesk.synthesis import practice_signer


def filled(enrolment, traces):
    enrolment.consent = Consent("The operator's words")
    return [enrolment.add(trace) for trace in traces]


def test_five_signatures_and_consent_are_stored_together(desk, hand):
    enrolment = Enrolment(desk.library, "Customer B", "7")
    assert filled(enrolment, hand.known[:4]) == [Remark.FINE] * 4
    with pytest.raises(InputError):
        enrolment.save()
    assert desk.library.count() == 0
    assert enrolment.add(hand.known[4]) is Remark.FINE
    person = enrolment.save()
    assert (person.name, person.number, person.traces) == ("Customer B", "7", 5)
    assert consent.latest(desk.db, person.id) == enrolment.consent


def test_a_copy_and_an_odd_one_are_asked_for_again(desk, hand):
    enrolment, known = Enrolment(desk.library, "Customer B"), hand.known
    remarks = filled(enrolment, [known[0], hand.wrong[0], known[0], *known[1:]])
    assert [r for r in remarks if r is not Remark.FINE] == [Remark.COPY, Remark.ODD]
    assert enrolment.traces == known


def test_asking_again_has_an_end(desk, hand):
    enrolment = Enrolment(desk.library, "Customer B")
    strangers = [practice_signer(30 + n).trace(0) for n in range(MOST_REPEATS + 1)]
    remarks = filled(enrolment, [*hand.known[:4], *strangers])
    assert remarks[4:] == [Remark.ODD] * MOST_REPEATS + [Remark.UNSTEADY]
    assert enrolment.complete


def test_a_simple_signature_is_said_to_be_so_once(desk):
    t = np.linspace(0, 1, 90)
    ticks = [build_trace(100 * t, 40 * np.sin(n * t), np.zeros(90, int), t=t) for n in (4, 7)]
    assert filled(Enrolment(desk.library, "Customer B"), ticks) == [Remark.SIMPLE, Remark.FINE]


@pytest.mark.parametrize(("name", "number"), [(" ", ""), ("Other", "1001"), ("Customer A", "")])
def test_a_taken_name_is_refused_before_anyone_signs(desk, customer, name, number):
    with pytest.raises(InputError):
        require_new(desk.library, name, number)
    require_new(desk.library, "Customer A", "1002")


def test_only_a_supervisor_replaces_references(desk, customer, hand, boss):
    by_clerk = Enrolment(desk.library, "Customer A", "1001", customer)
    filled(by_clerk, hand.clear[:5])
    with pytest.raises(InputError, match="supervisor"):
        by_clerk.save()
    again = boss.enrol_again(desk.library.signer(customer))
    filled(again, hand.clear[:5])
    assert again.save().traces == 5
    assert min(sample.id for sample in desk.library.samples(customer)) == 6
    assert replays.seen(desk.db, customer, hand.known[0])

import pytest

import sigdesk
from sigdesk.library import Item, Library, audit
from sigdesk.library.enrolments import Enrolments
from sigdesk.signature import InputError, Kind
from sigdesk.synthesis import practice_signer


def written(index):
    return Item.capture(practice_signer(1).trace(index), f"pen-{index}")


@pytest.fixture
def signer(library):
    person = library.add_signer("A")
    library.add_samples(person.id, [written(index) for index in range(3)])
    return person.id


def test_a_verdict_is_the_engines_and_is_logged(library, signer):
    verdict = Enrolments(library).verify(signer, written(7))
    hand = practice_signer(1)
    direct = sigdesk.enroll([hand.trace(index) for index in range(3)]).verify(hand.trace(7))
    assert verdict.score == pytest.approx(direct.score)
    logged = audit.entries(library.db)[-1].detail
    assert (logged["decision"], logged["sha256"]) == (verdict.decision, written(7).sha256)


def test_the_cache_is_bounded_and_keeps_the_most_recent(library, signer):
    cache, samples = Enrolments(library, size=2), library.samples(signer)
    first, second = cache.enrolled(samples[:1]), cache.enrolled(samples[1:2])
    assert cache.enrolled(samples[:1]) is first
    cache.enrolled(samples[2:])
    assert len(cache) == 2
    assert cache.enrolled(samples[:1]) is first
    assert cache.enrolled(samples[1:2]) is not second


def test_a_change_by_another_program_is_seen(library, signer):
    cache = Enrolments(library)
    assert len(cache.verify(signer, written(7)).known) == 3
    with Library(library.path) as other:
        other.remove_samples(signer, [1])
    assert len(cache.verify(signer, written(7)).known) == 2


def test_a_signer_without_samples_is_refused(library):
    with pytest.raises(InputError, match="no known signatures"):
        Enrolments(library).references(library.add_signer("B").id, Kind.PEN)

import pytest

from sigdesk.counter.device import Reading, assess


def stroke(tool="pen", rate=200, stamps=lambda t: t, pressure=lambda n: 0.1 + n / 100):
    return [
        Reading(tool, "Pad 7", stamps(n / rate), n / rate, True, pressure(n), (n % 3, 9))
        for n in range(81)
    ]


def checks(readings):
    return {check.subject: (check.value, bool(check.advice)) for check in assess(readings)}


def test_a_good_pen_lacks_nothing_despite_its_echo_as_a_mouse():
    hover = [Reading("pen", "Pad 7", 1, 1, False)] * 2
    found = checks(stroke() + hover + stroke("mouse", 30))
    assert not any(lacking for _, lacking in found.values())
    assert (found["Device"][0], found["Pressure"][0]) == ("Pad 7", "10% to 90%")


@pytest.mark.parametrize("stamps", [lambda t: t, lambda t: 0, lambda t: t // 0.02 * 0.02])
def test_the_rate_survives_missing_and_batched_stamps(stamps):
    rate = int(checks(stroke(stamps=stamps))["Rate"][0].split()[0])
    assert rate == pytest.approx(200, abs=12)


def test_what_is_missing_is_said():
    found = checks(stroke("mouse", 30, pressure=lambda _: 0))
    assert [found[subject][1] for subject in ("Device", "Rate", "Pressure", "Hover")] == [True] * 4
    assert checks(stroke(pressure=lambda _: 0.5))["Pressure"] == ("None", True)
    assert checks(stroke()[:3]) == {}

from bot.runtime.clock import ConfirmedClock
from tests.journeys.harness import Clock

YEAR = 365 * 86_400


def test_the_host_is_believed_only_as_far_as_a_witness_confirms():
    host = Clock()
    clock = ConfirmedClock(host, host.monotonic)
    assert clock.now() == 0
    clock.witness(host.now)
    host.error = YEAR
    host.pass_days(2)
    assert clock.now() == host.now


def test_a_host_that_is_behind_or_a_late_witness_expires_nothing_more():
    host = Clock()
    clock = ConfirmedClock(host, host.monotonic)
    clock.witness(host.now)
    host.error = -YEAR
    assert clock.now() == host.now - YEAR
    host.error = 0
    clock.witness(host.now - YEAR)
    assert clock.now() == host.now

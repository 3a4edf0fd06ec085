from bot.runtime.clock import ConfirmedClock
from tests.journeys.harness import Clock

YEAR = 365 * 86_400


def test_a_host_clock_that_jumps_ahead_is_capped_at_the_confirmed_time():
    host = Clock()
    clock = ConfirmedClock(host, host.monotonic)
    assert clock.now() == 0
    clock.witness(host.now)
    host.error = YEAR
    host.pass_days(2)
    assert clock.now() == host.now


def test_a_host_clock_that_is_behind_is_followed_and_an_old_confirmation_is_ignored():
    host = Clock()
    clock = ConfirmedClock(host, host.monotonic)
    clock.witness(host.now)
    host.error = -YEAR
    assert clock.now() == host.now - YEAR
    host.error = 0
    clock.witness(host.now - YEAR)
    assert clock.now() == host.now

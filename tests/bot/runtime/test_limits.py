from bot.runtime import limits


async def test_a_quick_learner_never_meets_the_limit_and_a_script_does(world, learner, other):
    limiter = world.app.interactions
    for _ in range(7200):  # two taps a second, for an hour
        assert limiter.wait(learner.id) == 0
        limiter.spend(learner.id)
        world.clock.now += 0.5
    for _ in range(122):
        limiter.spend(learner.id)
    assert "Réessayez dans 1 seconde" in (await learner.slash("help")).text
    assert "Trop de demandes" not in (await other.slash("help")).text


def test_the_longest_idle_are_forgotten(monkeypatch):
    monkeypatch.setattr(limits, "_USERS_REMEMBERED", 2)
    limiter = limits.RateLimiter(lambda: 0, burst=1, every=5)
    for user in range(3):
        limiter.spend(user)
    assert [limiter.wait(user) for user in range(3)] == [0, 5, 5]


async def test_setting_the_clock_back_locks_nobody_out(world, learner):
    await learner.slash("help")
    world.clock.error = -3600
    assert "Trop de demandes" not in (await learner.slash("help")).text

from bot.telegram.user_rate_limiter import USER_BURST_SIZE, UserRateLimiter


def test_ten_presses_per_second_are_allowed():
    limiter = UserRateLimiter()

    assert all(limiter.try_acquire(7, 7, now=index / 10, date=0) for index in range(6000))


def test_slowly_typed_backlog_is_allowed():
    limiter = UserRateLimiter()

    assert all(limiter.try_acquire(7, 7, now=0, date=1000 + second) for second in range(500))


def test_flood_limits_only_its_user():
    limiter = UserRateLimiter()

    assert sum(limiter.try_acquire(-5, 7, now=0, date=1000) for _ in range(500)) == USER_BURST_SIZE
    assert limiter.try_acquire(-5, 8, now=0, date=1000)


def test_record_rejection_reports_start_of_each_flood():
    limiter = UserRateLimiter()
    limiter.try_acquire(-5, 7, now=0, date=0)

    results = [limiter.record_rejection(-5, 7, now) for now in (0, 1, 25, 50, 200)]
    assert results == [True, False, False, False, True]

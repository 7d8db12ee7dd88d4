"""Time in which the server was not running is charged to nobody."""

import math

from uno_server.cli.running_clock import RunningClock


def test_it_keeps_time_through_a_long_wait_and_leaves_out_a_freeze():
    now = 1000.0
    clock = RunningClock(lambda: now)
    while clock.current_time() < 60:
        now += clock.deadline_to_sleep_time(60)
    assert (now, clock.current_time()) == (1060, 60)
    now += clock.deadline_to_sleep_time(math.inf) + 70
    assert clock.current_time() == 60
    now += 1
    assert clock.current_time() == 61

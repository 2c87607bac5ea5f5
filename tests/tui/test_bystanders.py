import asyncio

from insiemi_tui import bystanders
from insiemi_tui.bystanders import Bystanders


class App:
    def __init__(self, queue):
        self.queue, self.woken = queue, asyncio.Event()

    def wake(self):
        self.woken.set()
        self.queue.begin_work(self.wake)


async def awake(*apps):
    for _ in range(5):
        await asyncio.sleep(0)
    return [app.woken.is_set() for app in apps]


async def test_they_are_woken_one_by_one_and_keys_go_first(monkeypatch):
    monkeypatch.setattr(bystanders, "LONGEST_WAIT", 3600)
    queue = Bystanders()
    mover, first, second = App(queue), App(queue), App(queue)
    mover.wake()
    queue.wait(first.wake)
    queue.wait(second.wake)
    assert await awake(first, second) == [False, False]
    queue.end_work(mover.wake)
    assert await awake(first, second) == [True, False]
    queue.end_work(first.wake)
    mover.wake()
    assert await awake(second) == [False]
    queue.end_work(mover.wake)
    assert await awake(second) == [True]


async def test_one_who_never_rests_does_not_keep_the_others_waiting(monkeypatch):
    monkeypatch.setattr(bystanders, "LONGEST_WAIT", 0)
    queue = Bystanders()
    stuck, other = App(queue), App(queue)
    stuck.wake()
    queue.wait(other.wake)
    assert await awake(other) == [True]

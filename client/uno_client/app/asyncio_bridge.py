"""Runs trio as a guest on asyncio's loop, which prompt-toolkit needs. Both share one thread, so
either side may call the other's synchronous functions."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, TypeVar

import outcome
import trio

T = TypeVar("T")


def run_as_guest(main: Callable[[], Awaitable[T]]) -> T:
    async def host() -> outcome.Outcome[T]:
        loop = asyncio.get_running_loop()
        done: asyncio.Future[outcome.Outcome[T]] = loop.create_future()
        trio.lowlevel.start_guest_run(
            main,
            run_sync_soon_threadsafe=loop.call_soon_threadsafe,
            run_sync_soon_not_threadsafe=loop.call_soon,
            done_callback=done.set_result,
            host_uses_signal_set_wakeup_fd=True,
        )
        return await done

    return asyncio.run(host()).unwrap()


async def in_asyncio(coroutine: Coroutine[Any, Any, T]) -> T:
    """Waits in trio for an asyncio coroutine. Cancelling waits for it to clean up."""
    finished = trio.Event()
    task = asyncio.get_running_loop().create_task(coroutine)
    task.add_done_callback(lambda _: finished.set())
    try:
        await finished.wait()
    finally:
        task.cancel()
        with trio.CancelScope(shield=True):
            await finished.wait()
    return task.result()

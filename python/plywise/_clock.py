"""The clock for a function's move."""

import math
import threading
from collections.abc import Callable
from time import perf_counter

from ._core import Game

# How often a wait looks for Ctrl-C, in seconds.
_TICK = 0.02

_deadline = math.inf


def time_left() -> float:
    """The seconds that your function has left for this move, or infinity without a clock.

    Answer a little before they are up: an answer takes time to reach the referee.
    """
    thread = threading.current_thread()
    return (thread.deadline if isinstance(thread, _Move) else _deadline) - perf_counter()


def start(seconds: float | None) -> None:
    """Starts the clock of a process that does nothing but this move."""
    global _deadline
    _deadline = perf_counter() + (seconds or math.inf)


class Clock:
    """Holds the functions of one match to a limit, within the caller's process."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        # Python runs one thread at a time, and no function is to pay for another's thinking.
        self._turn = threading.Lock()

    def ask(self, function: Callable[[Game], object], game: Game) -> tuple[object] | None:
        """The function's answer in a tuple, or None if it overran."""
        with self._turn:
            move = _Move(lambda: function(game), self._seconds)
            try:
                move.start()
                while not move.done.wait(_TICK) and perf_counter() < move.deadline + _TICK:
                    pass
            finally:
                move.end()
        if move.error:
            raise move.error
        return move.answer


class _OutOfTime(BaseException):
    """Ends a function that overran. Like Ctrl-C, it passes `except Exception`."""


class _Move(threading.Thread):
    """A thread of its own, since a function that sleeps or waits can only be left behind."""

    def __init__(self, work: Callable[[], object], seconds: float) -> None:
        super().__init__(daemon=True)
        self._work, self._seconds = work, seconds
        self.deadline = math.inf
        self.done = threading.Event()
        self.answer: tuple[object] | None = None
        self.error: BaseException | None = None
        self._is_working = True

    def run(self) -> None:
        try:
            try:
                self.deadline = perf_counter() + self._seconds
                answer = self._work()
            finally:
                self._is_working = False
            if perf_counter() <= self.deadline:
                self.answer = (answer,)
        except _OutOfTime:
            pass
        except BaseException as error:
            self.error = error
        self.done.set()

    def end(self) -> None:
        if self._is_working and self.ident:
            import ctypes

            thread, error = ctypes.c_ulong(self.ident), ctypes.py_object(_OutOfTime)
            if self._is_working:
                ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, error)
            self.done.wait(_TICK)

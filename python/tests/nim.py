"""A game as a student writes one."""


class Nim:
    """Take any number of stones from one heap. Whoever takes the last one wins."""

    def __init__(self, heaps=(1, 2, 4)):
        self.heaps = heaps

    def start(self):
        return self.heaps, 0

    def to_move(self, position):
        return position[1]

    def moves(self, position):
        heaps, _ = position
        return [(heap, n) for heap, size in enumerate(heaps) for n in range(1, size + 1)]

    def play(self, position, move):
        (heaps, mover), (heap, taken) = position, move
        return (*heaps[:heap], heaps[heap] - taken, *heaps[heap + 1 :]), 1 - mover

    def outcome(self, position):
        heaps, mover = position
        return None if any(heaps) else ("second", "first")[mover]

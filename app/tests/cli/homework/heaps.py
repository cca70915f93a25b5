"""A game with extra turns and no evaluator, and students' tries at it."""


class Heaps:
    """Take up to three stones from a heap, and move again after taking two. The last stone wins."""

    def start(self):
        return [7, 6], 0

    def to_move(self, position):
        return position[1]

    def moves(self, position):
        return [(heap, n) for heap, size in enumerate(position[0]) for n in (1, 2, 3) if n <= size]

    def play(self, position, move):
        heaps = list(position[0])
        heaps[move[0]] -= move[1]
        return heaps, position[1] if move[1] == 2 or not any(heaps) else 1 - position[1]

    def outcome(self, position):
        return None if any(position[0]) else ("first", "second")[position[1]]


class Int64(int):
    def __repr__(self):
        return f"np.int64({int(self)})"


class WithArrays(Heaps):
    def moves(self, position):
        return [(Int64(heap), n) for heap, n in super().moves(position)][::-1]


class LeavesOne(Heaps):
    def moves(self, position):
        return [move for move in super().moves(position) if position[0][move[0]] > 1]


class Alternates(Heaps):
    def play(self, position, move):
        return super().play(position, move)[0], 1 - position[1]


class NeverEnds(Heaps):
    def outcome(self, position):
        return None


class InPlace(Heaps):
    def play(self, position, move):
        position[0][move[0]] -= move[1]
        return position


class Fragile(Heaps):
    def to_move(self, position):
        return position[1] // bool(position[0][0])

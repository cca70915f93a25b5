"""Connect 4 by a student who has forgotten one of the diagonals."""


class Four:
    def start(self):
        return ("",) * 7

    def to_move(self, columns):
        return len("".join(columns)) % 2

    def moves(self, columns):
        return [at + 1 for at, column in enumerate(columns) if len(column) < 6]

    def play(self, columns, move):
        return (
            *columns[: move - 1],
            columns[move - 1] + str(self.to_move(columns)),
            *columns[move:],
        )

    def outcome(self, columns):
        cells = "".join(column.ljust(7) for column in columns)
        lines = " ".join(cells[first::step] for step in (1, 7, 8) for first in range(step))
        if "0000" in lines or "1111" in lines:
            return "first" if "0000" in lines else "second"
        return None if self.moves(columns) else "draw"

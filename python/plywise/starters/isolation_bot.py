"""A bot for Isolation, or any game in which players take turns. Make it stronger.

plywise match isolation.py py:isolation_bot.py alphabeta:depth=2 --time 200ms

Ideas: prune with alpha and beta, write an evaluator of your own from `game.state`, and search ever
deeper while `plywise.time_left()` allows.
"""

import plywise

DEPTH = 2
WIN = 1_000_000


def negamax(game: plywise.Game, depth: int) -> float:
    """What `game` is worth to its side to move, looking `depth` plies ahead."""
    if depth == 0:
        return game.evaluate()
    return max(worth(game, move, depth) for move in game.legal_moves())


def worth(game: plywise.Game, move: str, depth: int) -> float:
    """What `move` is worth to the player who makes it."""
    after = game.play(move)
    if after.outcome:
        return {game.to_move: WIN, "draw": 0}.get(after.outcome, -WIN)
    return -negamax(after, depth - 1)


def choose(game: plywise.Game) -> str:
    """The move to play."""
    return max(game.legal_moves(), key=lambda move: worth(game, move, DEPTH))

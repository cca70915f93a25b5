"""Students' functions: `search` and `deepen` are right, and each other one is named for its way."""

import math
from time import monotonic

print("Importing prints.")


class TimeIsUpError(Exception):
    pass


def negamax(game, depth, alpha, beta, habits, table=None, is_late=lambda: False):
    if is_late():
        raise TimeIsUpError
    if game.outcome is not None and "own-scores" in habits:
        return -1000, None
    if game.outcome == "draw":
        return 0, None
    if not game.legal_moves() or depth == 0:
        return game.evaluate(), None
    lower, upper, move = table.get(game, (-math.inf, math.inf, None)) if table else (0, 1, None)
    if table and (lower == upper or lower >= beta or upper <= alpha):
        return (upper if upper <= alpha else lower), move
    best = -math.inf
    for each in game.legal_moves():
        child, floor = game.play(each), max(alpha, best)
        sign = 1 if child.to_move == game.to_move and "alternates" not in habits else -1
        window = (floor, beta) if sign > 0 else (-beta, -floor)
        score = sign * negamax(child, depth - 1, *window, habits, table, is_late)[0]
        if score > best:
            best, move = score, each
        if best >= beta and "no-cuts" not in habits:
            break
    if table:
        table[game] = best if best > alpha else lower, best if best < beta else upper, move
    return best, move


def with_habits(*habits, plies=0, window=math.inf):
    return lambda game, depth: negamax(game, depth + plies, -window, window, habits)


search = with_habits()
uncut = with_habits("no-cuts")
alternating = with_habits("alternates")
own_scores = with_habits("own-scores")
deeper = with_habits(plies=1)
shallower = with_habits(plies=-1)
narrow = with_habits(window=20)


def with_table(game, depth):
    return negamax(game, depth, -math.inf, math.inf, (), {None: None})


def mtdf(game, depth):
    lower, upper, guess, best, table = -math.inf, math.inf, 0, None, {None: None}
    while lower < upper:
        beta = guess + (guess == lower)
        guess, move = negamax(game, depth, beta - 1, beta, (), table)
        if guess >= beta:
            lower, best = guess, move
        else:
            upper = guess
    return guess, best


def for_first(game, depth):
    value, move = search(game, depth)
    return (value if game.to_move == "first" else -value), move


def swapped(game, depth):
    return search(game, depth)[::-1]


def fragile(game, depth):
    return search(game, depth // (depth != 2))


def deepen(game, seconds):
    end, result = monotonic() + seconds, None
    try:
        for depth in range(1, 30):
            result = negamax(game, depth, -math.inf, math.inf, (), None, lambda: monotonic() > end)
    except TimeIsUpError:
        pass
    return result


def between_depths(game, seconds):
    end, depth = monotonic() + seconds, 1
    while monotonic() < end:
        result, depth = search(game, depth), depth + 1
    return result


def first_depth(game, seconds):
    result = search(game, 1)
    deepen(game, seconds - 0.1)
    return result


def at_once(game, seconds):
    return search(game, 1)

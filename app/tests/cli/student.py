"""A student's search with separate MAX and MIN. Each argument switches on a habit or a mistake."""

import json
import math
import sys

HABITS = set(sys.argv[1:])
WINDOW = next((int(habit) for habit in HABITS if habit.isdigit()), math.inf)
table, visited = {}, []


def search(node, path, alpha, beta):
    if isinstance(node, str):
        return remembered(node, path, alpha, beta), None
    if not isinstance(node, list):
        visited.append(path)
        return node, None
    is_max = (len(path) % 2 == 0) != ("swapped" in HABITS)
    value, move = 0 if "zero" in HABITS else -math.inf if is_max else math.inf, 0
    if "max-zero" in HABITS and is_max and path:
        value = 0
    order = list(enumerate(node))
    for index, child in order[::-1] if "backwards" in HABITS else order:
        window = alpha, beta
        if "shallow" in HABITS:
            window = (value, math.inf) if is_max else (-math.inf, value)
        if "fresh-root" in HABITS and not path:
            window = -math.inf, math.inf
        score, _ = search(child, [*path, index], *window)
        if (score > value if is_max else score < value) or ("ties" in HABITS and score == value):
            value, move = score, index
        if is_max or "min-raises-alpha" in HABITS:
            alpha = max(alpha, value)
        if not is_max:
            beta = min(beta, value)
        cuts = alpha > beta if "strict" in HABITS else alpha >= beta
        cuts = cuts != ("reversed-test" in HABITS)
        if cuts and "no-cuts" not in HABITS and (is_max or "only-max-cuts" not in HABITS):
            break
    if "hard" in HABITS:
        value = min(alpha, beta) if is_max else max(alpha, beta)
    return value + ("plus-one" in HABITS and not path), move


def bisect(tree):
    """Closes in on the value with null windows, as MTD does."""
    lower, upper, best = -100, 100, None
    while lower < upper:
        beta = (lower + upper + 1) // 2
        value, move = search(tree, [], beta - 1, beta)
        if value >= beta:
            lower, best = value, move
        else:
            upper = value
    return lower, best


def remembered(name, path, alpha, beta):
    value, is_floor, is_ceiling = table.get(name, (0, False, False))
    if (is_floor and is_ceiling) or (is_floor and value >= beta) or (is_ceiling and value <= alpha):
        return value
    value, _ = search(question["shared"][name], path, alpha, beta)
    if "all-exact" in HABITS:
        table[name] = value, True, True
    elif "swapped-bounds" in HABITS:
        table[name] = value, value < beta, value > alpha
    elif "table" in HABITS or ("exact-only" in HABITS and alpha < value < beta):
        table[name] = value, value > alpha, value < beta
    return value


for line in sys.stdin.readlines() if "reads-all" in HABITS else sys.stdin:
    question = json.loads(line)
    visited.clear()
    if "keeps-table" not in HABITS:
        table.clear()
    if "chatty" in HABITS:
        print("searching", question)
    if "fragile" in HABITS and "[[[" in line:
        raise ValueError("too deep")
    value, move = search(question["tree"], [], -WINDOW, WINDOW)
    if "null-windows" in HABITS:
        value, move = bisect(question["tree"])
    answer = {"value": value, "move": move, "visited": visited}
    print(answer if "repr" in HABITS else json.dumps(answer), flush=True)

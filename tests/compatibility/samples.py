"""Requests that between them show every JSON field, each with every type that it can have.

Their results should not depend on timing or on how strong a tuned search is.
"""

from typing import Any

FILES = {
    "positions.txt": "start\nnonsense\n",
    "names.txt": "Ada\n",
    "labelled.txt": "4455 win\n44 win\n",
    "games.pgn": '[Event "A"]\n1. a1 {corner} b1 2. a2 b2 3. a3 1-0\n\n'
    '[Event "B"]\n1. b2 *\n\n[Event "C"]\n1. b2 b2 *\n',
    "dice.pgn": '[FEN "first 0 0 2 roll"]\n6\n',
    "crowned.pdn": '[FEN "W:W1,22:B9"]\n*\n',
    "handed-in/wrong.py": """while input(): print('{"value":999,"move":0,"visited":[[0]]}')""",
    "handed-in/mute.py": "",
    "handed-in/empty/notes.txt": "",
    "download/Ada Byron_7_assignsubmission_file/bot.py": "input(); print('z9')",
    "download/Bo Li_8_assignsubmission_file/notes.txt": "",
    "class.csv": "Name,ID\nAda Byron,007\n",
    "lazy.py": "def search(game, depth): return 0, game.legal_moves()[0]",
    # A bot or a student's search that keeps the first line that it is sent.
    "listener.py": "import sys; line = input(); open(sys.argv[1], 'w').write(line)",
}

WON = "--moves 'a1 b1 a2 b2 a3'"
WINNING = "--moves 'a1 b1 a2 b2'"
TREE = "tree --position '[[a=[1,2],3],[a,4],[0.5,9]]'"
LEARNING = "--layers none --inputs raw --threads 1"
SEARCH_OPTIONS = "depth=2,time=60s,nodes=9999,threads=1,hash=1,eval=classic,ties=random"
TEXTBOOK = ("minimax", "memo", "alphabeta", "table", "deepening")
NULL_WINDOWS = ("negascout", "mtdf")
SWITCHES = "ordering=off,table=off,quiescence=off,selective=off"

# In order, since some read what others wrote. STUDENT is a correct search.
COMMANDS = [
    "games",
    "show tictactoe",
    f"show tictactoe {WON}",
    "show tictactoe --positions positions.txt",
    "show pig --moves roll",
    "perft tictactoe 2",
    "perft tictactoe 2 --positions positions.txt",
    "check tictactoe --count 20",
    "check tictactoe --agent negascout:depth=2",
    f"train connect4 {LEARNING} --epochs 2 --positions 200 --test labelled.txt --out net.json",
    f"evolve tictactoe {LEARNING} --generations 2 --population 4 --games 4 --out bred.json",
    "selfplay tictactoe --layers windows1x1 --rounds 2 --games 2 --threads 1 --out guide.json",
    "endgame build checkers --pieces 2 --dir tables",
    "endgame stats checkers --dir tables",
    *(f"search tictactoe --agent {name}:{SEARCH_OPTIONS}" for name in TEXTBOOK),
    f"search tictactoe --agent engine:{SEARCH_OPTIONS},{SWITCHES}",
    f"search tictactoe --agent auto:{SEARCH_OPTIONS},selective=off",
    f"search tictactoe --agent mcts:{SEARCH_OPTIONS},c=1,reuse=off,scale=100",
    "search tictactoe --agent mcts:nodes=100,rave=on",
    *(f"search tictactoe --agent {name}:{SEARCH_OPTIONS},cut=strict" for name in NULL_WINDOWS),
    "search tictactoe --agent uct:depth=9,time=60s,nodes=99,hash=1,c=1",
    "search tictactoe --agent puct:file=guide.json,depth=9,time=60s,nodes=99,hash=1,c=1",
    "search tictactoe --agent perfect:draws=first",
    f"search tictactoe {WINNING} --agent minimax:depth=2 --top 9",
    f"search tictactoe {WINNING} --agent perfect:time=60s,nodes=9999,threads=1,hash=1",
    f"search tictactoe {WON} --agent minimax:depth=full",
    f"search {TREE} --agent minimax:depth=1",
    "search tree --position [0.5] --agent minimax",
    "search connect4 --agent perfect:nodes=1",
    "search connect4 --agent net:file=net.json",
    "search checkers --position W:WK29:BK4 --agent engine:depth=1,endgames=tables",
    "search checkers:draw=4 --position W:WK29:BK4 --agent engine:depth=1,endgames=tables",
    "search tictactoe --agent random --positions positions.txt",
    f"solve tictactoe {WINNING} --each",
    f"solve tictactoe {WON}",
    "solve tictactoe --weak --positions positions.txt",
    f"solve {TREE}",
    "solve checkers --position W:WK29:BK4 --endgames tables",
    "solve checkers:draw=4 --position W:WK29:BK4 --endgames tables",
    "solve pig:goal=4 --moves 'roll 2' --each",
    "search pig --agent expectimax:depth=2,opponent=random,bounds=-1000..1000",
    "search pig --agent star:depth=2,cut=strict,probe=off",
    "compare tictactoe --depth 2",
    "compare tictactoe --depth 2 --agent minimax --agent alphabeta --games 2 --time 1ms",
    "play tictactoe --first random --second random",
    "play tictactoe --first human --second human",
    "match tictactoe minimax:depth=1 random --games 4 --sprt 0,50",
    "match tictactoe minimax:depth=4 random --games 200 --sprt 0,300 --opening-plies 0 --jobs 1",
    "match connect4 'cmd:listener.py bot.json' random --position 44 --games 2 --time 60s --jobs 1",
    "tournament tictactoe --agent random --agent cmd:handed-in/mute.py --games 2 --out results",
    "tournament tictactoe --bots download --agent random --gauntlet --games 2 --out gauntlet",
    f"explain {TREE} --agent table",
    "explain tree --position [[[3,5],[6,9]],[[1,2],[0,-1]]] --agent alphabeta",
    "explain tictactoe --agent deepening:depth=2 --max-nodes 20",
    f"explain tictactoe {WINNING} --agent mcts:nodes=50",
    "explain tree --position [[1],[1]] --agent uct:nodes=9",
    "explain tree --position 'R=[a:chance[1/4:8,3/4:[4,6]~1.5],b:chance[0,x=2]]' --agent star",
    "explain tree --position [[1,2]~1,[3]~2] --agent minimax:depth=1",
    "explain tree --position [chance[1,1]] --agent uct:nodes=9",
    "worksheet alphabeta --out sheets",
    "worksheet expectimax --out sheets",
    "worksheet alphabeta --names class.csv --out listed",
    "worksheet ordering --names names.txt --out named",
    "grade alphabeta --time 60s -- STUDENT",
    "grade alphabeta --time 60s --submissions handed-in",
    "grade value --and minimax --function search --game tictactoe --time 60s -- lazy.py",
    "grade alphabeta --time 60s --submissions download",
    "grade alphabeta --autograder autograder",
    "grade table --time 60s -- listener.py student.json",
    "grade expectimax --time 60s --submissions handed-in",
    "grade expectimax --time 60s -- listener.py averager.json",
    "replay tictactoe games.pgn",
    "replay checkers crowned.pdn",
    "review tictactoe games.pgn --record 1 --agent minimax:depth=3",
    "review pig:goal=6 dice.pgn --agent star:depth=3",
    "completions bash",
]

# What the program sent to the listeners above.
MESSAGES = {
    "to a bot": "bot.json",
    "to a graded search": "student.json",
    "to a graded expectimax": "averager.json",
}

LINE = {"game": "tictactoe", "position": "start", "moves": ["a1", "b1", "a2", "b2"]}
OVER = {"game": "tictactoe", "moves": ["a1", "b1", "a2", "b2", "a3"]}
AGENT = {"name": "alphabeta", "depth": 2, "nodes": 9999, "time_ms": 30_000, "eval": "classic"}

# A path, and the body to post if there is one.
REQUESTS: list[tuple[str, Any]] = [
    ("/", None),
    ("/api/games", None),
    ("/api/state", LINE | {"ply": 3}),
    ("/api/state", OVER),
    ("/api/state", {"game": "muehle", "moves": ["d2", "d6", "f2", "f6", "b2xd6"]}),
    ("/api/state", {"game": "checkers", "moves": ["11-15", "22-18", "15x22"]}),
    ("/api/state", {"game": "connect4", "moves": ["4"]}),
    ("/api/state", {"game": "tree"}),
    ("/api/state", {"game": "pig", "moves": ["roll"]}),
    ("/api/state", {"game": "checkers", "position": "W:W1:B9"}),
    ("/api/state", {"game": "nonsense"}),
    ("/api/refusal", {"game": "connect4", "move": "9"}),
    ("/api/search", {"game": "tictactoe", "agent": AGENT}),
    ("/api/search", OVER | {"agent": AGENT}),
    ("/api/search", LINE | {"agent": {"name": "engine", "depth": 2}}),
    ("/api/search", LINE | {"agent": {"name": "engine", "depth": 2}, "each": True}),
    ("/api/search", {"game": "tree", "position": "[chance[2,4],1]", "each": True}),
    ("/api/search", {"game": "nonsense"}),
    ("/api/save", LINE | {"tags": [["Event", "A"]], "comments": {"1": "a"}, "result": "draw"}),
    ("/api/load?game=tictactoe", FILES["games.pgn"]),
    ("/api/load?game=checkers", FILES["crowned.pdn"]),
    ("/explain?game=tictactoe&position=start&moves=a1+b1&agent=minimax&depth=1", None),
    ("/explain?game=tictactoe&agent=uct&nodes=9", None),
]

"""Prints a line for each game in an SGF file, as sgfmill reads it.

The line has the main line's last position, the number of nodes in the tree, and the UTF-8 bytes of
all comments, without white space, in hexadecimal.
"""

import sys
from pathlib import Path

from sgfmill import boards, sgf, sgf_grammar

for tree in sgf_grammar.parse_sgf_collection(Path(sys.argv[1]).read_bytes()):
    game = sgf.Sgf_game.from_coarse_game_tree(tree)
    board = boards.Board(game.get_size())
    for node in game.get_main_sequence():
        board.apply_setup(*node.get_setup_stones())
        colour, move = node.get_move()
        if move is not None:
            board.play(*move, colour)
    lines = range(board.side)
    rows = ["".join({"b": "X", "w": "O", None: "."}[board.get(r, c)] for c in lines) for r in lines]
    nodes, comments, pending = 0, b"", [game.get_root()]
    while pending:
        node = pending.pop()
        nodes += 1
        comments += node.get("C").encode() if node.has_property("C") else b""
        pending.extend(node)
    print("/".join(reversed(rows)), nodes, b"".join(comments.split()).hex())

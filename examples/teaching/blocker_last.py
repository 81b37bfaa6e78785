"""A student's mapping from quantified formulas to Sipser's card game. It is wrong.

It reads one formula a line, in JSON with a prefix and clauses, and prints one game a line.
"""

import json
import sys

for line in sys.stdin:
    formula = json.loads(line)
    clauses = formula["clauses"]
    holes = "o" * len(clauses)
    cards: list[str] = []
    for quantifier, *variables in formula["prefix"]:
        for variable in variables:
            # Player 1 lays the cards 0, 2, 4 and so on. A blank card passes a turn.
            if (len(cards) % 2 == 0) != (quantifier == "e"):
                cards.append(f"{holes}/{holes}")
            left = "".join("#" if variable in clause else "o" for clause in clauses)
            right = "".join("#" if -variable in clause else "o" for clause in clauses)
            cards.append(f"{left}/{right}")
    # Player 1 ends the game with a card that covers the side which stands for false.
    if len(cards) % 2 == 1:
        cards.append(f"{holes}/{holes}")
    cards.append(f"{holes}/{'#' * len(clauses)}")
    print(json.dumps({"type": "card-game", "cards": cards}))

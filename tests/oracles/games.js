// The regex crossword game on a real grid with JavaScript's regexes, and checks for every game.
import assert from "node:assert/strict";
import { cardGame, minimax, qbfGame } from "./formulas.js";
import { times } from "../support/random.js";
import { allTexts, randomPattern } from "./regexes.js";

export function regexGame({
    rows,
    columns,
    alphabet,
    height = rows.length,
    width = columns.length,
}) {
    const lines = (clues, count) =>
        times(count, (i) =>
            [typeof clues === "string" ? clues : clues[i]]
                .flat()
                .filter(Boolean)
                .map((clue) => new RegExp(`^(?:${clue})$`)),
        );
    const clues = [lines(rows, height), lines(columns, width)];
    return {
        player: ({ length }) => (length % 2) + 1,
        winner: ({ length }) => 2 - (length % 2),
        moves(history) {
            const turn = history.length;
            const line = clues[turn % 2][turn >> 1];
            if (!line) return [];
            const start = history
                .map((move, earlier) => [...move][(turn - earlier - 1) / 2])
                .filter((_, earlier) => (turn - earlier) % 2);
            return allTexts([...alphabet], (turn % 2 ? height : width) - start.length).filter(
                (word) => line.every((clue) => clue.test(start.join("") + word)),
            );
        },
    };
}

export const gameOf = (puzzle) =>
    ({ qbf: qbfGame, "card-game": cardGame, "regex-game": regexGame })[puzzle.type](puzzle);

// The puzzle after some random moves.
export function withHistory(random, puzzle) {
    const game = gameOf(puzzle);
    const history = [];
    while (random.chance(0.5) && game.moves(history).length)
        history.push(random.pick(game.moves(history)));
    return { ...puzzle, history };
}

// Follows the strategy as a person would, against every reply.
export function strategyWins(game, history, { winner, strategy }, number = 1) {
    const step = strategy[number - 1];
    const moves = game.moves(history);
    if (moves.length === 0) return game.winner(history) === winner;
    if (game.settled?.(history)) return game.settled(history) === winner;
    if (!step) return false;
    const goesOn = (move, next = 0) =>
        strategyWins(game, [...history, move], { winner, strategy }, next);
    if (game.player(history) === winner)
        return moves.includes(step.move) && goesOn(step.move, step.next);
    return moves.every((move) => {
        const reply = step.replies?.find(({ like, move: known }) =>
            like
                ? new RegExp(`^${like.replaceAll("\\-", "\\x2d")}$`, "su").test(move)
                : known === move,
        );
        return reply && goesOn(move, reply.next);
    });
}

export function checkVerdict(puzzle, result) {
    const game = gameOf(puzzle);
    const { history = [] } = puzzle;
    const where = JSON.stringify(puzzle);
    assert.equal(result.winner, minimax(game, history), where);
    const moves = game.moves(history);
    assert.ok(moves.length ? moves.includes(result.move) : !("move" in result), where);
    if (moves.length) assert.equal(minimax(game, [...history, result.move]), result.winner, where);
    if (result.strategy) assert.ok(strategyWins(game, history, result), where);
}

export function randomRegexGame(random) {
    const alphabet = random.pick(["ab", "ab", "abc", "a-😀"]);
    const most = alphabet === "ab" ? 4 : 3;
    const [height, width] = times(2, () => random.between(1, most));
    const letters = [...alphabet].map((letter) => letter.replace("-", "\\-"));
    const listing = (length) =>
        times(random.between(1, 2 ** length), () =>
            times(length, () => random.pick([...letters, "."])).join(""),
        ).join("|");
    const clue = (length) =>
        random.chance(0.3)
            ? `${randomPattern(random, [...letters, ".", "[^a]"], 2)}|${listing(length)}`
            : listing(length);
    const line = (length) =>
        random.chance(0.15) ? times(random.between(0, 2), () => clue(length)) : clue(length);
    const family = (count, length) =>
        random.chance(0.2) ? clue(length) : times(count, () => line(length));
    const game = {
        type: "regex-game",
        alphabet,
        height,
        width,
        rows: family(height, width),
        columns: family(width, height),
    };
    try {
        gameOf(game);
        return game;
    } catch {
        return randomRegexGame(random);
    }
}

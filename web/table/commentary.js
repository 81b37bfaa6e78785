// Puts a position, or a hint, into words.
import { plainly } from "../engine/messages.js";
import { PLAYERS, lineName, listed, named, sentence, setting } from "../parts/words.js";

/** @type {(puzzle: Puzzle, position: Position, move: string | number, turn?: string) => string} */
function moveWords({ type }, position, move, turn) {
    if (type === "qbf") return setting(position, Number(move));
    return `${type === "regex-game" ? JSON.stringify(move) : move} at ${turn}`;
}

/** @type {(puzzle: Puzzle, position: Position, loser: string) => string} */
function reasonForEnd({ type }, position, loser) {
    if (type === "card-game") return `The stack has ${position.winner === 1 ? "no" : "a"} hole.`;
    if (type === "qbf") {
        const broken = position.clauses.find(({ state }) => state === "broken");
        return broken ? `${named(position, broken.clause)} is false.` : "Every clause is true.";
    }
    return position.next_line
        ? `${loser} is stuck at ${lineName(position.next_line)}: nothing that fits there matches its clue.`
        : `${loser} is stuck, with no line left to write.`;
}

/**
 * What the status line says of a position.
 * @param {Puzzle} puzzle
 * @param {Position} position
 * @param {Board} board
 * @param {string} side
 * @returns {[string, Tone]}
 */
export function standing(puzzle, position, board, side) {
    const { over, message, winner = 0, player = 0, replies = [], turn = "" } = position;
    const players = PLAYERS[puzzle.type];
    if (message) return [sentence(plainly(named(position, message))), "bad"];
    if (over && puzzle.type === "tile") return ["These moves break the tile.", "bad"];
    if (!players) return over ? ["Solved!", "good"] : [board.instructions, "plain"];
    const played = replies.map(
        (reply) =>
            `${players[reply.player - 1]} played ${moveWords(puzzle, position, reply.move, reply.turn)}.`,
    );
    if (over) {
        const reason = reasonForEnd(puzzle, position, players[2 - winner]);
        const words = [...played, reason, `${players[winner - 1]} wins.`].join(" ");
        return [words, side === String(3 - winner) ? "bad" : "good"];
    }
    const before = played.join(" ") || board.instructions;
    return [`${before} Your move as ${players[player - 1]}, at ${named(position, turn)}.`, "plain"];
}

/** @type {(puzzle: Puzzle, position: Position, hint: Hint) => string} */
export function hintWords(puzzle, position, { message, winner, move = "", clues }) {
    if (winner) {
        const words = moveWords(puzzle, position, move, position.turn);
        return winner === position.player
            ? `You win with ${words}.`
            : `Every move loses to perfect play, but you could try ${words}.`;
    }
    const words = sentence(named(position, message ?? "there is no solution from here"));
    if (!clues?.length) return words;
    const lines = [...new Set(clues.map(lineName))];
    return `${words} That follows from the clue${clues.length > 1 ? "s" : ""} of ${listed(lines)}.`;
}

/**
 * The first clause that a compiled puzzle's position makes false. Under quantifiers, values change
 * along the way, and only the end counts.
 * @param {Position} position
 */
export function blockingClause({ source, over }) {
    if (!source || (source.prefix && !over)) return null;
    const clause = source.clauses.findIndex(({ state }) => state === "broken");
    return clause < 0 ? null : clause;
}

/** @param {Position} position */
export function meaningOf(position) {
    const { source, meaning = "" } = position;
    if (!source) return meaning;
    const values = source.position.flatMap((literal) => (literal ? setting(source, literal) : []));
    const clause = blockingClause(position);
    const words = `For the formula that means ${values.join(", ") || "nothing yet"}.`;
    if (clause === null) return words;
    const text = named(source, source.clauses[clause].clause);
    return `${words} Clause ${clause + 1}, ${text}, is false, and blocks the way.`;
}

// Plain twins for formulas and cards: truth tables, and minimax with no memory.
import { spawnSync } from "node:child_process";
import { cardClauses } from "./dimacs.js";
import { times } from "../support/random.js";

// Clauses may be empty, repeat a literal or hold both signs, and variables may go unused.
export function randomCnf(random, mostVariables, mostClauses = 3 * mostVariables) {
    const variables = random.between(random.chance(0.05) ? 0 : 1, mostVariables);
    const literal = () => random.between(1, variables) * random.pick([1, -1]);
    const width = () =>
        !variables || random.chance(0.01) ? 0 : random.pick([1, 2, 2, 3, 3, 3, 4]);
    const clauses = times(random.between(0, mostClauses), () => times(width(), literal));
    return { type: "cnf", variables, clauses };
}

// Some variables are left free.
export function randomQbf(random, mostVariables, mostClauses = mostVariables) {
    const formula = randomCnf(random, mostVariables, mostClauses);
    const prefix = random
        .shuffled(times(formula.variables, (i) => i + 1))
        .filter(() => random.chance(0.9))
        .map((variable) => [random.chance(0.35) ? "a" : "e", variable]);
    return { ...formula, type: "qbf", prefix };
}

export const satisfies = (clauses, literals) =>
    clauses.every((clause) => clause.some((literal) => literals.includes(literal)));

export const assignments = (count) =>
    times(2 ** count, (bits) => times(count, (i) => ((bits >> i) & 1 ? i + 1 : -i - 1)));

export const models = ({ variables, clauses }) =>
    assignments(variables).filter((literals) => satisfies(clauses, literals));

// The answer of `cadical` or `depqbf` on a file's text.
export function outsideSolver(program, input) {
    const done = spawnSync(program, [], { input, encoding: "utf8", maxBuffer: 1 << 30 });
    if (done.status !== 10 && done.status !== 20)
        throw new Error(`${program} failed: ${done.error ?? done.stderr}`);
    return { holds: done.status === 10, out: done.stdout };
}

// A game is { player(history), moves(history), winner(history) }; the last is asked at the end.
export function minimax(game, history) {
    const moves = game.moves(history);
    if (moves.length === 0) return game.winner(history);
    const player = game.player(history);
    return moves.some((move) => minimax(game, [...history, move]) === player) ? player : 3 - player;
}

// The winner once every clause is sure to be true, or one is false; else 0.
function settledBy(clauses, literals) {
    const isSure = (clause) =>
        clause.some((one) => literals.includes(one) || clause.includes(-one));
    if (clauses.every(isSure)) return 1;
    return clauses.some((clause) => clause.every((one) => literals.includes(-one))) ? 2 : 0;
}

export function qbfGame({ prefix, clauses }) {
    const free = [...new Set(clauses.flat().map(Math.abs))]
        .filter((variable) => !prefix.some(([, bound]) => bound === variable))
        .sort((a, b) => a - b);
    const order = [...free.map((variable) => ["e", variable]), ...prefix];
    return {
        player: ({ length }) => (order[length][0] === "e" ? 1 : 2),
        moves: ({ length }) => (order[length] ? [order[length][1], -order[length][1]] : []),
        winner: (history) => (satisfies(clauses, history) ? 1 : 2),
        settled: (history) => settledBy(clauses, history),
    };
}

export function randomCards(random, mostCards) {
    const height = random.between(0, 5);
    const density = random.pick([0.15, 0.3, 0.4]);
    const column = () => times(height, () => (random.chance(density) ? "#" : "o")).join("");
    return times(random.between(1, mostCards), () => `${column()}/${column()}`);
}

export function covers(cards, moves) {
    const laid = cards.map((card, i) => {
        const columns = card.split("/");
        return (moves[i] === "flip" ? columns.reverse() : columns).join("");
    });
    return [...laid[0]].every((_, at) => laid.some((card) => card[at] === "#"));
}

export const stacks = (cards) =>
    assignments(cards.length)
        .map((literals) => literals.map((literal) => (literal > 0 ? "keep" : "flip")))
        .filter((moves) => covers(cards, moves));

export const cardGame = ({ cards }) => ({
    player: ({ length }) => (length % 2) + 1,
    moves: ({ length }) => (length < cards.length ? ["keep", "flip"] : []),
    winner: (history) => (covers(cards, history) ? 1 : 2),
    settled: (history) =>
        settledBy(
            cardClauses(cards),
            history.map((move, i) => (move === "keep" ? i + 1 : -i - 1)),
        ),
});

// What a setter wants to know about a puzzle, quickest facts first.
import { input } from "../engine/engine.js";
import { PLAYERS, counted, lineName } from "../parts/words.js";

/** @typedef {import("../engine/engine.js").Engine} Engine */
/** @typedef {{words: string, tone: "good" | "bad" | "plain"}} Fact */
/** @typedef {(command: string, options?: Options) => Promise<Analysis>} Ask */

const SECONDS = 20;
const CROZZLE_SECONDS = 1;
const TILE_SECONDS = 2;
const MOST_COUNTED = 1000;
const MOST_NAMED = 12;

/** @type {(words: string, tone?: Fact["tone"]) => Fact} */
const fact = (words, tone = "plain") => ({ words, tone });

/** @param {(Clue | string)[]} things */
function listed(things) {
    const names = things.map((thing) => (typeof thing === "string" ? thing : lineName(thing)));
    return names.slice(0, MOST_NAMED).join(", ") + (names.length > MOST_NAMED ? ", …" : "");
}

/** @param {Answer} answer */
const solvability = ({ status, message }) =>
    status === "solved"
        ? fact("Solvable", "good")
        : status === "unsolvable"
          ? fact("No solution", "bad")
          : fact(`Undecided: ${message}`);

/**
 * @param {Ask} ask
 * @param {string} noun
 */
async function* uniqueness(ask, noun) {
    const { count, exact } = await ask("count", { limit: MOST_COUNTED });
    if (exact && count === "1") yield fact(`Unique ${noun}`, "good");
    else if (exact) yield fact(counted(Number(count), noun));
    else if (Number(count) > 1) yield fact(`At least ${counted(Number(count), noun)}`);
}

/**
 * What follows once the puzzle is solved or refuted.
 * @type {Record<string, (ask: Ask, answer: Answer) => AsyncGenerator<Fact>>}
 */
const DETAILS = {
    async *"regex-crossword"(ask) {
        const { unique, open_cells, level, difficulty, conflict, unneeded } = await ask("analyze");
        if (unique !== undefined && !conflict)
            yield unique ? fact("Unique solution", "good") : fact("Several solutions", "bad");
        if (open_cells?.length) yield fact(counted(open_cells.length, "open cell"));
        if (level) yield fact(`Difficulty: ${level} (${difficulty})`);
        if (conflict) yield fact(`In conflict: ${listed(conflict)}`);
        if (unneeded?.length) yield fact(`Not needed, each taken alone: ${listed(unneeded)}`);
    },
    async *"rush-hour"(ask, { status }) {
        if (status !== "solved") return;
        const { moves, optimal } = await ask("solve");
        if (moves === undefined) return;
        yield fact(`${optimal ? "Takes" : "Takes at most"} ${counted(moves, "move")}`);
        if (!optimal) return;
        yield* uniqueness(ask, "shortest solution");
        const { minimal, unneeded, states } = await ask("analyze");
        if (minimal) yield fact("Every piece is needed", "good");
        if (unneeded?.length) yield fact(`Not needed, each taken alone: ${listed(unneeded)}`);
        if (states) yield fact(counted(states, "position"));
    },
    async *crozzle(_, { score, optimal }) {
        if (score !== undefined)
            yield fact(`${optimal ? "Best score" : "Best score found"}: ${score}`);
    },
    async *cards(ask, { status }) {
        if (status === "solved") yield* uniqueness(ask, "solution");
    },
    async *cnf(ask, { status }) {
        if (status === "solved") yield* uniqueness(ask, "solution");
    },
};

/**
 * A good tile is one that has no solution, so it has words of its own.
 * @param {Analysis} analysis
 */
function* tileFacts({ holds, breach, counterexample = [], views = [], message }) {
    if (holds === undefined) yield fact(`Undecided: ${message}`);
    else if (holds) yield fact("Sealed, and the claim holds", "good");
    else yield fact(`After ${counted(counterexample.length, "move")}, ${breach}`, "bad");
    if (holds)
        yield fact(`Open together: ${views.map((view) => view.join(" ") || "none").join("; ")}`);
}

/**
 * @param {Engine} engine
 * @param {Puzzle} puzzle
 * @param {string} text
 * @returns {AsyncGenerator<Fact>}
 */
export async function* factsAbout(engine, { type }, text) {
    const time = type === "crozzle" ? CROZZLE_SECONDS : SECONDS;
    /** @type {Ask} */
    const ask = (command, options) => engine.ask(command, { time, ...options }, input(text));
    if (type === "tile") return yield* tileFacts(await ask("analyze", { time: TILE_SECONDS }));
    const answer = await ask("solve", { any: type === "rush-hour" });
    const winner = PLAYERS[type]?.[answer.winner - 1];
    yield winner ? fact(`${winner} wins with perfect play`, "good") : solvability(answer);
    if (answer.status !== "unknown" && type in DETAILS) yield* DETAILS[type](ask, answer);
}

// What a setter wants to know about a puzzle, quickest facts first.
import { input } from "../engine/engine.js";
import { plainly } from "../engine/messages.js";
import { PLAYERS, counted, lineName, listed } from "../parts/words.js";

/** @typedef {import("../engine/engine.js").Engine} Engine */
/** @typedef {{words: string, tone: Tone, found?: Partial<Analysis>}} Fact `found` is to be shown. */
/** @typedef {(command: string, options?: Options) => Promise<Analysis>} Ask */

const SECONDS = 20;
const CROZZLE_SECONDS = 1;
const TILE_SECONDS = 2;
const MOST_COUNTED = 1000;

/** @type {(words: string, tone?: Tone, found?: Partial<Analysis>) => Fact} */
const fact = (words, tone = "plain", found = undefined) => ({ words, tone, found });

/** @param {(Clue | string)[]} things */
const namesOf = (things) =>
    listed(things.map((thing) => (typeof thing === "string" ? thing : lineName(thing))));

/** @param {Answer} answer */
const undecided = ({ message = "" }) => fact(`Undecided: ${plainly(message)}`);

/** @param {Answer} answer */
function solvability(answer) {
    if (answer.status === "unknown") return undecided(answer);
    return answer.status === "solved" ? fact("Solvable", "good") : fact("No solution", "bad");
}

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
    async *"regex-crossword"(ask, { hidden_message }) {
        const { unique, open_cells, level, difficulty, conflict, unneeded, repair } =
            await ask("analyze");
        if (unique !== undefined && !conflict)
            yield unique ? fact("Unique solution", "good") : fact("Several solutions", "bad");
        if (open_cells?.length)
            yield fact(counted(open_cells.length, "open cell"), "plain", { open_cells });
        if (unique && hidden_message) yield fact(`Hidden answer: ${hidden_message}`);
        if (difficulty) yield fact(`Difficulty: ${level} (${difficulty})`);
        if (conflict) yield fact(`In conflict: ${namesOf(conflict)}`, "bad", { conflict });
        if (unneeded?.length) yield fact(`Not needed, each taken alone: ${namesOf(unneeded)}`);
        if (repair) {
            const words = `Unique if ${lineName(repair)} is ${repair.new_clue}`;
            yield fact(words, "plain", { repair });
        }
    },
    async *"rush-hour"(ask, { status }) {
        if (status !== "solved") return;
        const { moves, optimal, solution } = await ask("solve");
        if (moves === undefined) return;
        yield fact(`${optimal ? "Takes" : "Takes at most"} ${counted(moves, "move")}`, "plain", {
            solution,
        });
        if (!optimal) return;
        yield* uniqueness(ask, "shortest solution");
        const { minimal, unneeded, states } = await ask("analyze");
        if (minimal) yield fact("Every piece is needed", "good");
        if (unneeded?.length) yield fact(`Not needed, each taken alone: ${namesOf(unneeded)}`);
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
function* tileFacts(analysis) {
    const { holds, breach, counterexample: solution = [], views = [] } = analysis;
    const when = solution.length ? `After ${counted(solution.length, "move")}` : "At the start";
    if (holds === undefined) yield undecided(analysis);
    else if (holds) yield fact("Sealed, and the claim holds", "good");
    else yield fact(`${when}, ${breach}`, "bad", { solution });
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
    if (answer.solution && type !== "rush-hour")
        yield fact("", "plain", { solution: answer.solution });
    if (answer.status !== "unknown" && type in DETAILS) yield* DETAILS[type](ask, answer);
}

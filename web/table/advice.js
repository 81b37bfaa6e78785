// Asks the library for a hint or a solution, in the way that suits each type.
import { Limit, faultIn, input, nullIf } from "../engine/engine.js";
import { plainly } from "../engine/messages.js";
import { Session } from "../engine/session.js";
import { counted, sentence } from "../parts/words.js";

/** @typedef {{answer?: Answer, restarts?: boolean, words?: string, tone?: Tone}} Finding */

// The search for a Crozzle's best score goes on for as long as it is allowed.
const CROZZLE_SECONDS = 3;

/** @param {Puzzle} puzzle */
const isSliding = ({ type }) => type === "rush-hour" || type === "tile";

/** @param {Session} session */
const withoutGoal = ({ reading: { puzzle } }) =>
    JSON.stringify({ ...puzzle, goal: undefined, origin: undefined, progress: undefined });

/**
 * The shortest way on from the present position. On a compiled board, any way.
 * @param {Session} session
 * @returns {Promise<(Answer & Hint)[]>}
 */
async function walkOn({ engine, reading: { puzzle, start }, moves }, walkthrough = true) {
    const options = { json: true, walkthrough, any: "origin" in puzzle };
    const played = JSON.parse(moves).join(" ");
    const inputs = [input(start), ...(played ? [input(played)] : [])];
    const results = await engine.run("hint", options, ...inputs);
    const failed = results.find(({ status }) => status > 1);
    if (failed) throw failed.messages ? faultIn(failed) : undecided(JSON.parse(failed.output));
    return results.map(({ output }) => JSON.parse(output));
}

/** @param {Answer} answer */
const undecided = ({ message = "" }) => new Limit(sentence(plainly(message)));

/**
 * Undefined once a game is over.
 * @param {Session} session
 * @returns {Promise<Hint | undefined>}
 */
export async function findHint(session) {
    const { engine, reading, moves } = session;
    const { goal, type } = reading.puzzle;
    if (isSliding(reading.puzzle)) {
        const [hint] = await walkOn(session, false);
        return { ...hint, solvable: hint.status === "solved" };
    }
    if (type !== "crozzle" || goal === undefined) return (await session.take("hint")).hint;
    const toGoal = (await session.take("hint").catch(nullIf(Limit)))?.hint;
    if (toGoal?.add?.length) return toGoal;
    const free = new Session(engine, "aside", { ...reading, start: withoutGoal(session), moves });
    const { hint } = await free.take("hint");
    if (!hint || Number(hint.reachable) >= goal) return hint;
    const why = toGoal ? "no grid with your words reaches" : "no grid was found that takes them to";
    return { ...hint, message: `${hint.message}, but ${why} the goal of ${goal}` };
}

/**
 * @param {Session} session
 * @returns {Promise<Finding>}
 */
async function slideOn(session) {
    const steps = await walkOn(session);
    const [first] = steps;
    if (first.status !== "solved")
        return { words: sentence(first.message ?? "there is no solution from here"), tone: "bad" };
    const answer = { ...first, solution: steps.flatMap(({ move }) => move ?? []) };
    if (!first.optimal || !first.remaining || session.reading.puzzle.type === "tile")
        return { answer };
    const [more, where] = session.moves === "[]" ? ["", ""] : ["more ", " from there"];
    const moves = counted(first.remaining, `${more}move`);
    return { answer, words: `Solved in ${moves}, the fewest possible${where}.`, tone: "good" };
}

/**
 * The best grid, which may be well past the goal. A goal that this misses gets a search of its own.
 * @param {Session} session
 * @returns {Promise<Finding>}
 */
async function fillCrozzle(session) {
    const { engine, reading } = session;
    const { goal = 0 } = reading.puzzle;
    /** @type {Answer} */
    let answer = await engine.ask("solve", { time: CROZZLE_SECONDS }, input(withoutGoal(session)));
    if (answer.status === "unknown") throw undecided(answer);
    if (answer.score < goal && !answer.optimal) {
        /** @type {Answer} */
        const aimed = await engine.ask("solve", {}, input(reading.start));
        if (aimed.status === "solved") answer = aimed;
    }
    const best = `The best ${answer.optimal ? "possible score" : "score found"}: ${answer.score}`;
    const isShort = answer.score < goal;
    const words = isShort ? `${best}, which is short of the goal.` : `${best}.`;
    return { answer, restarts: true, words, tone: isShort ? "bad" : "good" };
}

/**
 * For a puzzle for one.
 * @param {Session} session
 * @returns {Promise<Finding>}
 */
export async function findSolution(session) {
    const { puzzle, start } = session.reading;
    if (isSliding(puzzle)) return slideOn(session);
    // A compiled Crozzle's goal is its best score, or is out of reach.
    if (puzzle.type === "crozzle" && !("origin" in puzzle)) return fillCrozzle(session);
    /** @type {Answer} */
    const answer = await session.engine.ask("solve", {}, input(start));
    if (answer.status === "unknown") throw undecided(answer);
    if (answer.status !== "solved") return { words: "There is no solution.", tone: "bad" };
    return { answer, restarts: true };
}

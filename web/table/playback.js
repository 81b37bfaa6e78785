// Enters moves at a pace that can be watched. All that one job enters is one step.
import { prefersCalm } from "../parts/dom.js";

/** @import { Job } from "../work/desk.js" */

// A solution is played out in at most this many frames, and about this long.
const MOST_FRAMES = 100;
const MOST_CALM_FRAMES = 8;
const PLAY_OUT_MS = 6000;
const LONGEST_FRAME_MS = 220;
const TURN_MS = 440;

/** @param {number} milliseconds */
const rest = (milliseconds) =>
    new Promise((resolve) => setTimeout(resolve, prefersCalm() ? 0 : milliseconds));

/**
 * False if a line is refused, or the job has gone stale.
 * @param {Job} job
 * @param {Hand} hand
 * @param {string[]} lines
 * @param {{joiner?: string, isInstant?: boolean}} manner With a joiner, a frame may have many lines.
 */
export async function playLines(job, hand, lines, { joiner, isInstant }) {
    const frames = isInstant ? 1 : prefersCalm() ? MOST_CALM_FRAMES : MOST_FRAMES;
    const size = joiner ? Math.ceil(lines.length / frames) : 1;
    const began = performance.now();
    // Where a frame takes longer than its share of the time, the next one catches up.
    const due = () =>
        joiner ? Math.floor((lines.length * (performance.now() - began)) / PLAY_OUT_MS) : 0;
    const pause = isInstant ? 0 : Math.min((PLAY_OUT_MS * size) / lines.length, LONGEST_FRAME_MS);
    // Lines that are refused alone are sent again with the next ones.
    for (let start = 0, end = size; start < lines.length; end = Math.max(end + size, due())) {
        const rested = rest(pause);
        if (job.isStale) return false;
        const isLast = end >= lines.length || !joiner;
        if (await hand.take(lines.slice(start, end).join(joiner), !isLast)) start = end;
        else if (isLast) return false;
        if (start < lines.length) await rested;
    }
    return true;
}

/**
 * The computer plays a whole game, for both sides. The library refuses to go on once it is over.
 * @param {Job} job
 * @param {Hand} hand
 */
export async function playGame(job, hand) {
    await hand.take("restart");
    while (!job.isStale && (await hand.take("solve", true))) await rest(TURN_MS);
}

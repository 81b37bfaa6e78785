// A document and its undo history. A step holds only what it changes, so a long history of a large
// puzzle is small enough to store.

/** @typedef {[start: number, end: number, text: string]} Splice */
/** @typedef {{splices: Record<string, Splice>, isNew: boolean}} Step `isNew`: other work comes. */
/** @typedef {{work: Work, undos: Step[], redos: Step[]}} Stored */

/**
 * What to put in place of which part of the one text, to get the other.
 * @param {string} from
 * @param {string} to
 * @returns {Splice}
 */
export function difference(from, to) {
    const most = Math.min(from.length, to.length);
    let [start, tail] = [0, 0];
    while (start < most && from[start] === to[start]) start++;
    while (tail < most - start && from[from.length - tail - 1] === to[to.length - tail - 1]) tail++;
    return [start, from.length - tail, to.slice(start, to.length - tail)];
}

/** Equal work has equal JSON: its members are in order, and none is empty. @param {Work} work */
const tidy = (work) =>
    Object.fromEntries(
        Object.entries(work)
            .filter(([, text]) => text)
            .sort(([a], [b]) => (a < b ? -1 : 1)),
    );

/** @type {(from: Work, to: Work, isNew: boolean) => Step} */
function stepBetween(from, to, isNew) {
    const splices = Object.keys({ ...from, ...to })
        .filter((member) => from[member] !== to[member])
        .map((member) => [member, difference(from[member] ?? "", to[member] ?? "")]);
    return { splices: Object.fromEntries(splices), isNew };
}

/** @type {(work: Work, step: Step) => Work} */
function after(work, { splices }) {
    const changed = Object.entries(splices).map(([member, [start, end, text]]) => {
        const old = work[member] ?? "";
        return [member, old.slice(0, start) + text + old.slice(end)];
    });
    return tidy({ ...work, ...Object.fromEntries(changed) });
}

/** @param {Step} step */
const isEmpty = ({ splices }) => !Object.keys(splices).length;

export class History {
    /** What made the last step, while more may join it. @type {unknown} */
    #maker = null;

    /** @param {Stored} stored */
    constructor({ work, undos, redos }) {
        this.work = tidy(work);
        this.undos = undos;
        this.redos = redos;
    }

    /**
     * Returns whether anything changed.
     * @param {Work} work
     * @param {unknown} maker Changes in a row by one maker are one step.
     */
    record(work, maker, isNew = false) {
        work = tidy(work);
        if (isEmpty(stepBetween(work, this.work, isNew))) return false;
        const joined = maker === this.#maker ? this.undos.pop() : undefined;
        const before = joined ? after(this.work, joined) : this.work;
        const step = stepBetween(work, before, isNew || Boolean(joined?.isNew));
        if (!isEmpty(step)) this.undos.push(step);
        this.#maker = isEmpty(step) ? null : maker;
        this.redos = [];
        this.work = work;
        return true;
    }

    /**
     * Returns the step that was taken, if there was one.
     * @param {"undo" | "redo"} way
     */
    travel(way) {
        const [from, to] = way === "undo" ? [this.undos, this.redos] : [this.redos, this.undos];
        const step = from.pop();
        if (!step) return null;
        const work = after(this.work, step);
        to.push(stepBetween(work, this.work, step.isNew));
        this.#maker = null;
        this.work = work;
        return step;
    }

    /**
     * With the nearest steps each way.
     * @param {number} room About how many characters they may take, each way.
     * @returns {Stored}
     */
    stored(room) {
        /** @param {Step[]} steps */
        const nearest = (steps) => {
            let first = steps.length;
            for (let left = room; first > 0; first--) {
                for (const [, , text] of Object.values(steps[first - 1].splices))
                    left -= text.length + 60;
                if (left < 0) break;
            }
            return steps.slice(first);
        };
        return { work: this.work, undos: nearest(this.undos), redos: nearest(this.redos) };
    }
}

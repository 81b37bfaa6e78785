// Keeps work in the browser. A window has a history of its own for each tab, in session storage, and
// so no other can change it. Local storage has a copy of the last one that changed, from which a new
// window starts, and the list of recent work, in which an entry is named by its contents.
import { isWork } from "./address.js";

/** @import { History, Stored } from "./history.js" */
/** @typedef {{tab: string, title: string, work: Work, isEdited: boolean, time: number}} Entry */

const PREFIX = "gadgetry.2.";
const RECENT = `${PREFIX}recent.`;
const ROOM_FOR_STEPS = 250000;
const MOST_EDITED = 100;
const MOST_UNEDITED = 10;

/** @typedef {"sessionStorage" | "localStorage"} Shelf Even naming one may throw. */

/** @type {(shelf: Shelf, key: string) => any} */
function read(shelf, key) {
    try {
        return JSON.parse(window[shelf].getItem(key) ?? "null");
    } catch {
        return null; // A forbidden store is reported when work is to be kept.
    }
}

/** @param {any} step */
const isStep = (step) =>
    step?.splices &&
    Object.values(step.splices).every((each) => Array.isArray(each) && typeof each[2] === "string");

/** @type {(shelf: Shelf, tab: string) => Stored | null} */
function historyOn(shelf, tab) {
    const stored = read(shelf, `${PREFIX}history.${tab}`);
    if (!isWork(stored?.work)) return null;
    const [undos, redos] = [stored.undos, stored.redos].map((steps) =>
        Array.isArray(steps) && steps.every(isStep) ? steps : [],
    );
    return { work: stored.work, undos, redos };
}

/**
 * @param {string} tab
 * @returns {Stored | null}
 */
export function recall(tab) {
    const work = read("sessionStorage", `gadgetry.${tab}`); // as release 1.0 kept it
    const old = isWork(work) ? { work, undos: [], redos: [] } : null;
    return historyOn("sessionStorage", tab) ?? old ?? historyOn("localStorage", tab);
}

/**
 * If the store is full, the steps are left out.
 * @param {Shelf} shelf
 * @param {string} tab
 * @param {History} history
 */
export function keepHistory(shelf, tab, history) {
    /** @param {number} room */
    const write = (room) =>
        window[shelf].setItem(`${PREFIX}history.${tab}`, JSON.stringify(history.stored(room)));
    try {
        write(ROOM_FOR_STEPS);
    } catch {
        write(0);
    }
}

/** The tab that was last on show. */
export const lastTab = () => String(read("localStorage", `${PREFIX}tab`) ?? "");

/** @param {string} tab */
export const keepTab = (tab) => localStorage.setItem(`${PREFIX}tab`, JSON.stringify(tab));

/** The work's length and its FNV-1a hash. @type {(tab: string, work: Work) => string} */
function keyOf(tab, work) {
    const text = JSON.stringify(work);
    let hash = 0x811c9dc5;
    for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x1000193);
    return `${RECENT}${tab}.${text.length}.${hash >>> 0}`;
}

/** Newest first. @returns {Entry[]} */
export function recent() {
    return Object.keys(localStorage)
        .filter((key) => key.startsWith(RECENT))
        .map((key) => read("localStorage", key))
        .filter((entry) => isWork(entry?.work))
        .sort((a, b) => b.time - a.time);
}

/** @param {{tab: string, work: Work}} entry */
export const forget = ({ tab, work }) => localStorage.removeItem(keyOf(tab, work));

/**
 * Puts work on the list. What was only looked at never pushes out what was worked on.
 * @param {Omit<Entry, "time">} entry
 * @param {Work | null} outdated An earlier state of the same work, whose entry goes.
 */
export function list(entry, outdated) {
    const key = keyOf(entry.tab, entry.work);
    const isEdited = entry.isEdited || Boolean(read("localStorage", key)?.isEdited);
    const before = localStorage.length;
    localStorage.setItem(key, JSON.stringify({ ...entry, isEdited, time: Date.now() }));
    if (outdated && keyOf(entry.tab, outdated) !== key) forget({ tab: entry.tab, work: outdated });
    if (localStorage.length <= before) return;
    const entries = recent();
    entries
        .filter((each) => each.isEdited)
        .slice(MOST_EDITED)
        .concat(entries.filter((each) => !each.isEdited).slice(MOST_UNEDITED))
        .forEach(forget);
}

/**
 * What to tell the user if the use of the store fails, and else nothing.
 * @param {() => void} use
 */
export function troubleWith(use) {
    try {
        use();
        return "";
    } catch (error) {
        return error instanceof DOMException && error.name === "QuotaExceededError"
            ? "The browser's store is full, so your latest work is not being kept. Use Save, or remove something under Recent."
            : "The browser does not let this page keep your work. Use Save before you close it.";
    }
}

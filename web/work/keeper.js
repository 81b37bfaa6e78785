// Decides what of one tab's history goes into the store, and when.
import { keepHistory, list, troubleWith } from "./store.js";

// Browsers allow a page about this much in all.
const MOST_CHARACTERS = 5e6;
const TOO_LARGE =
    "This work is too large for the browser's store. Use Save before you close the page.";

export class Keeper {
    /** The state of this work that is on the recent list, or null if it is new. @type {Work | null} */
    #listed;
    /** @type {{work: Work, title: string} | null} */
    #kept = null;
    #hasChanged = false;
    #isEdited = false;

    /**
     * @param {string} tab
     * @param {import("./history.js").History} history
     */
    constructor(tab, history) {
        this.tab = tab;
        this.history = history;
        this.#listed = history.work;
        // Another window may have gone on from this one's work, and taken over its entry.
        addEventListener("pagehide", () => {
            const kept = this.#hasChanged && this.#kept;
            if (kept) troubleWith(() => list({ tab, ...kept, isEdited: this.#isEdited }, null));
        });
    }

    /** @param {boolean} isNew Whether other work has come, so that the last keeps its entry. */
    noteChange(isNew) {
        if (isNew) this.#listed = null;
        this.#isEdited = !isNew;
        this.#hasChanged = true;
    }

    /**
     * Returns what to tell the user, if it fails. A window that has changed nothing leaves the
     * shared store alone.
     * @param {string} title
     */
    keep(title) {
        const { tab, history } = this;
        const { work } = history;
        if (this.#kept?.work === work && this.#kept.title === title) return "";
        this.#kept = null;
        if (Object.values(work).reduce((sum, text) => sum + text.length, 0) > MOST_CHARACTERS)
            return TOO_LARGE;
        const shared = [
            () => keepHistory("localStorage", tab, history),
            () => {
                list({ tab, title, work, isEdited: this.#isEdited }, this.#listed);
                this.#listed = work;
            },
        ];
        const own = () => keepHistory("sessionStorage", tab, history);
        const trouble = [own, ...(this.#hasChanged ? shared : [])].map(troubleWith).find(Boolean);
        if (!trouble) this.#kept = { work, title };
        return trouble ?? "";
    }
}

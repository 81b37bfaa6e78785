// The list of recent work, from every tab and window.
import { button, make } from "../parts/dom.js";
import { TABS, counted } from "../parts/words.js";
import { forget, recent, troubleWith } from "./store.js";

/** @import { Entry } from "./store.js" */

/** @type {(entry: Entry, open: (entry: Entry) => unknown) => HTMLElement} */
function itemFor(entry, open) {
    const title = String(entry.title || "Untitled");
    const when = new Date(entry.time).toLocaleString([], {
        dateStyle: "medium",
        timeStyle: "short",
    });
    const state = entry.isEdited ? "worked on" : "opened";
    const remove = () => {
        forget(entry);
        item.remove();
    };
    const item = make(
        "li",
        {},
        button(title, () => open(entry), { class: "link" }),
        make("span", {}, `${TABS[entry.tab]}, ${state} ${when}`),
        button("Remove", remove, { "aria-label": `Remove ${title}` }),
    );
    return item;
}

/** @param {(entry: Entry) => unknown} open */
export function recentList(open) {
    /** @type {Entry[]} */
    let entries = [];
    const trouble = troubleWith(() => (entries = recent().filter(({ tab }) => tab in TABS)));
    return make(
        "div",
        {},
        trouble || `This browser keeps ${counted(entries.length, "piece")} of your work.`,
        make("ul", { class: "recent" }, ...entries.map((entry) => itemFor(entry, open))),
    );
}

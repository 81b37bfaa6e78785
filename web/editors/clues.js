// A field for each clue of a regex crossword or game.
import { field, fill, make } from "../parts/dom.js";
import { familyOf } from "../parts/words.js";
import { FAMILIES } from "./draft.js";

/** @typedef {{family: string, index?: number, place?: number, clue: string}} Slot */

// Larger puzzles are for the text editor.
const MOST_FIELDS = 200;

/**
 * Without an index, a slot has the clue of every line. With a place, it is one of a line's several.
 * @param {Draft} draft
 * @returns {Slot[]}
 */
function slotsOf(draft) {
    return FAMILIES.flatMap((family) => {
        const clues = draft[family];
        if (typeof clues === "string") return [{ family, clue: clues }];
        return (Array.isArray(clues) ? clues : []).flatMap((line, index) =>
            Array.isArray(line)
                ? line.map((clue, place) => ({ family, index, place, clue: String(clue) }))
                : [{ family, index, clue: String(line) }],
        );
    });
}

/** @type {(slot: Slot) => string} */
const keyOf = ({ family, index, place }) => `${family} ${index} ${place}`;

/** @type {(draft: Draft, slot: Slot) => void} */
function store(draft, slot) {
    const { family, index, place, clue } = slot;
    const clues = /** @type {any} */ (draft[family]);
    if (!slotsOf(draft).some((each) => keyOf(each) === keyOf(slot))) return;
    if (index === undefined) draft[family] = clue;
    else if (place === undefined) clues[index] = clue;
    else clues[index][place] = clue;
}

/** @type {(draft: Draft, repair: Repair) => void} */
export function replaceClue(draft, { line, index, clue, new_clue }) {
    const family = familyOf(line);
    const lines = draft[family === "rows" ? "height" : "width"];
    if (typeof draft[family] === "string") draft[family] = Array(lines).fill(draft[family]);
    const slot = slotsOf(draft).find(
        (each) => each.family === family && each.index === index && each.clue === clue,
    );
    if (slot) store(draft, { ...slot, clue: new_clue });
}

export class ClueEditor {
    element = make("div", { class: "families" });
    #shape = "";
    /** @type {HTMLInputElement[]} */
    #fields = [];

    /** @param {Editing} editing */
    constructor(editing) {
        this.editing = editing;
    }

    /** The fields stay the same ones while the puzzle keeps its shape. @param {Draft | null} draft */
    show(draft) {
        const all = draft ? slotsOf(draft) : [];
        const slots = all.length > MOST_FIELDS ? [] : all;
        const shape = slots.map(keyOf).join();
        if (shape !== this.#shape) this.#build(slots);
        this.#shape = shape;
        slots.forEach(({ clue }, i) => this.editing.reflect(this.#fields[i], clue));
    }

    /** @param {Slot[]} slots */
    #build(slots) {
        /** @type {Record<string, HTMLElement>} */
        const lists = {};
        this.#fields = slots.map((slot) => {
            const { family, index } = slot;
            const heading = family.replace("_", "-");
            const name = heading.replace(/s$/, "");
            const label = index === undefined ? `every ${name}` : `${name} ${index + 1}`;
            const element = field("input", label, { placeholder: "no clue", "data-work": "" });
            element.oninput = () => {
                const clue = element.value;
                void this.editing.edit((draft) => store(draft, { ...slot, clue }), element);
            };
            const number = make("span", {}, index === undefined ? "all" : `${index + 1}`);
            lists[family] ??= make("div", {}, make("h3", {}, heading));
            lists[family].append(make("label", {}, number, element));
            return element;
        });
        fill(this.element, ...Object.values(lists));
    }
}

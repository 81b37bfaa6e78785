// Controls for a puzzle's name and size, a board's target and exit, and a tile's ports and claim.
import { describe, field, labelled, make, offer } from "../parts/dom.js";
import { isHexagon, resize, sizeOf } from "./draft.js";

/** @typedef {{element: HTMLElement, show(draft: Draft): boolean}} Control `show`: whether it applies. */

const MOST_CELLS = 199;
const MOST_TARGETS = 200;
const SIDES = { N: "North", E: "East", S: "South", W: "West" };

/** @param {Draft} draft */
const hasSize = (draft) => "rows" in draft || "cars" in draft || draft.type === "crozzle";

/** @param {Draft} draft */
const isVertical = ({ cars, target }) =>
    cars?.find(({ name }) => name === target)?.direction === "vertical";

/**
 * A port is its side's letter, and then any distance from the middle.
 * @type {(draft: Draft, kind: string) => string[]}
 */
const portsOf = (draft, kind) => (Array.isArray(draft[kind]) ? draft[kind].map(String) : []);

export class Settings {
    /** @type {Control[]} */
    #controls;

    /** @param {Editing} editing */
    constructor(editing) {
        this.editing = editing;
        const isBoard = (/** @type {Draft} */ draft) =>
            draft.type === "rush-hour" && "cars" in draft;
        this.#controls = [
            this.#words("Name", "name", () => true),
            this.#size("Height", "height", (draft) => hasSize(draft) && !isHexagon(draft)),
            this.#size("Width", "width", (draft) => hasSize(draft) && !isHexagon(draft)),
            this.#size("Cells along a side", "height", isHexagon),
            this.#menu("Target", isBoard, {
                labels: ({ cars = [], target = "" }) =>
                    [...new Set([...cars.slice(0, MOST_TARGETS).map(({ name }) => name), target])]
                        .sort()
                        .map((name) => [name, `Car ${name}`]),
                get: (draft) => draft.target,
                set(draft, target) {
                    const wasVertical = isVertical(draft);
                    draft.target = target;
                    if (isVertical(draft) !== wasVertical)
                        draft.exit = wasVertical ? "right" : "bottom";
                },
            }),
            this.#menu("Exit", isBoard, {
                labels: (draft) =>
                    (isVertical(draft) ? ["Bottom", "Top"] : ["Right", "Left"]).map((name) => [
                        name.toLowerCase(),
                        name,
                    ]),
                get: (draft) => String(draft.exit),
                set: (draft, exit) => (draft.exit = exit),
            }),
            ...Object.entries(SIDES).map(([side, name]) => this.#port(side, name)),
            this.#words("Claim", "claim", ({ type }) => type === "tile"),
        ];
        const elements = this.#controls.map(({ element }) => element);
        this.element = make("div", { class: "settings", hidden: "" }, ...elements);
    }

    /** @param {Draft | null} draft */
    show(draft) {
        this.element.hidden = !draft;
        for (const control of this.#controls)
            control.element.hidden = !draft || !control.show(draft);
    }

    /** @type {(label: string, member: string, applies: (draft: Draft) => boolean) => Control} */
    #words(label, member, applies) {
        const input = field("input", label, { "data-work": "" });
        input.oninput = () => {
            const words = input.value || undefined;
            void this.editing.edit((draft) => (draft[member] = words), input);
        };
        return {
            element: describe(labelled(label, input), { "data-wide": "" }),
            show: (draft) => {
                this.editing.reflect(input, String(draft[member] ?? ""));
                return applies(draft);
            },
        };
    }

    /** @type {(label: string, side: "height" | "width", applies: (draft: Draft) => boolean) => Control} */
    #size(label, side, applies) {
        const limits = { type: "number", min: "1", max: `${MOST_CELLS}`, required: "" };
        const input = field("input", label, { ...limits, "data-work": "" });
        const commit = () => {
            const size = input.valueAsNumber;
            if (input.reportValidity())
                void this.editing.edit((draft) => resize(draft, side, size));
        };
        input.onchange = commit;
        input.onkeydown = ({ key }) => void (key === "Enter" && commit());
        return {
            element: labelled(label, input),
            show: (draft) => {
                input.step = draft.type === "tile" ? "2" : "1";
                this.editing.reflect(input, String(sizeOf(draft, side) ?? ""));
                return applies(draft);
            },
        };
    }

    /**
     * @param {string} label
     * @param {(draft: Draft) => boolean} applies
     * @param {{
     *     labels(draft: Draft): Record<string, string> | string[][],
     *     get(draft: Draft): string | undefined,
     *     set(draft: Draft, value: string): unknown,
     * }} member
     * @returns {Control}
     */
    #menu(label, applies, { labels, get, set }) {
        const select = make("select", { "aria-label": label });
        select.onchange = () => {
            const { value } = select;
            void this.editing.edit((draft) => set(draft, value));
        };
        return {
            element: labelled(label, select),
            show: (draft) => applies(draft) && Boolean(offer(select, labels(draft), get(draft))),
        };
    }

    /** A port that changes its kind keeps its place. @type {(side: string, name: string) => Control} */
    #port(side, name) {
        const kinds = ["inputs", "outputs"];
        /** @param {string} port */
        const isOwn = (port) => port.startsWith(side);
        return this.#menu(name, ({ type }) => type === "tile", {
            labels: () => ({ "": "No port", inputs: "Input", outputs: "Output" }),
            get: (draft) => kinds.find((kind) => portsOf(draft, kind).some(isOwn)) ?? "",
            set(draft, wanted) {
                const port = kinds.flatMap((kind) => portsOf(draft, kind)).find(isOwn) ?? side;
                for (const kind of kinds) {
                    const others = portsOf(draft, kind).filter((each) => !isOwn(each));
                    draft[kind] = kind === wanted ? [...others, port] : others;
                }
            },
        });
    }
}

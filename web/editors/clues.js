// A field for each clue of a regex crossword or game, and ways to add and remove lines.
import { button, field, fill, make, row } from "../parts/dom.js";

const FAMILIES = ["rows", "columns", "down_left", "up_right", "down_right", "up_left"];
// Larger puzzles are for the text editor.
const MOST_FIELDS = 200;

export class ClueEditor {
    element = make("div", { class: "families" });
    /** @type {Puzzle} */
    #puzzle = { type: "" };

    /** @param {(puzzle: Puzzle) => void} edited */
    constructor(edited) {
        this.edited = edited;
    }

    /** @param {Puzzle} puzzle */
    show(puzzle) {
        this.#puzzle = puzzle;
        const families = FAMILIES.filter((family) => family in puzzle);
        const count = families.flatMap((family) => puzzle[family]).flat().length;
        fill(
            this.element,
            ...(count > MOST_FIELDS ? [] : families.map((name) => this.#family(name))),
        );
    }

    /** @param {string} family */
    #family(family) {
        const puzzle = this.#puzzle;
        const clues = /** @type {Clues} */ (puzzle[family]);
        const name = family.replace(/s$/, "").replace("_", "-");
        const heading = make("h3", {}, family.replace("_", "-"));
        if (typeof clues === "string")
            return make(
                "div",
                {},
                heading,
                this.#field(`every ${name}`, "all", clues, (clue) => (puzzle[family] = clue)),
            );
        const fields = clues.flatMap((line, index) =>
            [line].flat().map((clue, i) =>
                this.#field(`${name} ${index + 1}`, `${index + 1}`, clue, (edited) => {
                    if (Array.isArray(line)) line[i] = edited;
                    else clues[index] = edited;
                }),
            ),
        );
        const resize = (/** @type {() => unknown} */ change) => () => {
            change();
            delete puzzle.height;
            delete puzzle.width;
            this.show(puzzle);
            this.edited(puzzle);
        };
        const isResizable = Array.isArray(puzzle.rows) && Array.isArray(puzzle.columns);
        return make(
            "div",
            {},
            heading,
            ...fields,
            isResizable &&
                row(
                    button(
                        `Add a ${name}`,
                        resize(() => clues.push("")),
                    ),
                    clues.length > 1 &&
                        button(
                            "Remove",
                            resize(() => clues.pop()),
                            { "aria-label": `Remove a ${name}` },
                        ),
                ),
        );
    }

    /**
     * @param {string} label
     * @param {string} number
     * @param {string} clue
     * @param {(clue: string) => void} store
     */
    #field(label, number, clue, store) {
        const element = field("input", label, { placeholder: "no clue" });
        element.value = clue;
        element.oninput = () => {
            store(element.value);
            this.edited(this.#puzzle);
        };
        return make("label", {}, make("span", {}, number), element);
    }
}

// Has the library write a crossword's clues, on a theme and around a hidden answer.
import { Fault, input, newSeed } from "../engine/engine.js";
import { button, field, group, labelled, make, offer, row } from "../parts/dom.js";
import { FAMILIES, sizeOf } from "./draft.js";

const SECONDS = 30;
const LEVELS = { "": "Any", easy: "Easy", medium: "Medium", hard: "Hard" };

/** @param {Draft} draft */
const unmarked = (draft) => ({ ...draft, marked: undefined, solution_map: undefined });

/** @param {Draft} draft */
function withoutClues(draft) {
    const blanks = FAMILIES.filter((family) => family in draft).map((family) => {
        const clues = draft[family];
        const lines = sizeOf(draft, family === "rows" ? "height" : "width");
        return [family, Array(Array.isArray(clues) ? clues.length : lines).fill("")];
    });
    return unmarked({ ...draft, ...Object.fromEntries(blanks) });
}

export class Author {
    #theme = field("input", "Theme words", { placeholder: "robin wren lark" });
    #hide = field("input", "Hidden answer", { placeholder: "none" });
    #level = offer(make("select", { "aria-label": "Difficulty" }), LEVELS);

    /**
     * @param {import("../work/desk.js").Desk} desk
     * @param {import("./workbench.js").Workbench} bench
     */
    constructor(desk, bench) {
        this.desk = desk;
        this.bench = bench;
        desk.bind(this.#theme, "theme");
        desk.bind(this.#hide, "hide");
        const theme = labelled("Theme words", this.#theme);
        theme.dataset.wide = "";
        this.element = group(
            "Have clues written",
            make(
                "div",
                { class: "settings" },
                theme,
                labelled("Hidden answer", this.#hide),
                labelled("Difficulty", this.#level),
            ),
            row(
                button("Write the missing", () => this.#write(true)),
                button("Write them all", () => this.#write(false)),
            ),
        );
        this.element.hidden = true;
    }

    /** @param {Work} work */
    show({ theme, hide }) {
        this.element.hidden = this.bench.draft?.type !== "regex-crossword";
        this.desk.reflect(this.#theme, theme);
        this.desk.reflect(this.#hide, hide);
    }

    /** @param {boolean} keepsClues */
    #write(keepsClues) {
        const { desk, bench } = this;
        return desk.search(async () => {
            const { draft, shown } = bench;
            if (!draft || !shown) throw new Fault("Clues can be written once the error is mended.");
            const hide = desk.work.hide?.trim().toUpperCase() || undefined;
            const kept = hide ? unmarked(draft) : draft;
            const from = input(JSON.stringify(keepsClues ? kept : withoutClues(draft)));
            const options = {
                from: from.name,
                hide,
                "theme-words": desk.work.theme?.trim() || undefined,
                difficulty: this.#level.value || undefined,
                seed: newSeed(),
                time: SECONDS,
            };
            const inputs = [input("", draft.type), from];
            desk.amend({ puzzle: await desk.engine.text("generate", options, ...inputs) });
        });
    }
}

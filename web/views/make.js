// Make: a puzzle's text, an editor for its clues or cars, and a verdict that follows each change.
import cards from "../../examples/cards.txt";
import cnf from "../../examples/formula.txt";
import hexagon from "../../examples/hexagon.txt";
import square from "../../examples/square.txt";
import traffic from "../../examples/traffic.txt";
import words from "../../examples/words.txt";
import { Picture } from "../boards/picture.js";
import { CarEditor } from "../editors/cars.js";
import { ClueEditor } from "../editors/clues.js";
import { factsAbout } from "../editors/verdict.js";
import { Cancelled, Engine, Fault, input } from "../engine/engine.js";
import { button, field, fill, group, make, row } from "../parts/dom.js";
import { download } from "../parts/files.js";
import { Status } from "../parts/status.js";
import { TYPE_NAMES } from "../parts/words.js";

const EXAMPLES = {
    Crossword: square,
    Hexagon: hexagon,
    "Rush Hour": traffic,
    Crozzle: words,
    Cards: cards,
    Formula: cnf,
};
const TYPING_PAUSE_MS = 150;

/** @implements {View} */
export class MakeView {
    // A long search must not hold up the editing, so each has an engine.
    #reader = new Engine();
    #judge = new Engine();
    #status = new Status(this.#judge);
    #text = field("textarea", "Puzzle text", { rows: "16", wrap: "off" });
    #error = make("p", { class: "error", role: "alert", hidden: "" });
    #title = make("h2");
    #facts = make("ul", { class: "facts", "aria-label": "Verdict" });
    #picture = new Picture();
    #preview = make("div", { class: "stage" }, this.#picture.viewport.element);
    #clues = new ClueEditor((puzzle) => this.#soon(() => this.#takeEdit(puzzle, false)));
    #cars = new CarEditor((puzzle) => this.#report(() => this.#takeEdit(puzzle, true)));
    /** Earlier texts, for each change that was not typed into the text. @type {string[]} */
    #history = [];
    #undo = button("Undo", () => this.#goBack(), { disabled: "" });
    /** Counts changes, so that work on an old one is dropped. */
    #edition = 0;
    #timer = 0;

    /** @param {Shell} shell */
    constructor(shell) {
        this.shell = shell;
        this.#text.oninput = () => {
            shell.changed();
            this.#soon(() => this.#read(this.#text.value));
        };
        const examples = Object.entries(EXAMPLES).map(([name, text]) =>
            button(name, () => this.#report(() => this.restore({ puzzle: text }))),
        );
        const panel = make(
            "aside",
            { class: "card" },
            group("Start from", make("div", { class: "chips" }, ...examples)),
            group(
                "Text",
                this.#text,
                make("p", { class: "quiet" }, "Type or paste any format that Gadgetry reads."),
            ),
        );
        const tools = row(
            this.#undo,
            button("Save picture", () => this.#report(() => this.#savePicture())),
            button("Play it", () => shell.play(this.#text.value), { class: "main" }),
        );
        const bench = make(
            "section",
            { class: "card" },
            make("div", { class: "bar" }, this.#title, tools),
            make("div", { class: "verdict" }, this.#error, this.#facts, this.#status.element),
            this.#preview,
            this.#clues.element,
            this.#cars.element,
        );
        this.element = make("div", { class: "columns" }, panel, bench);
    }

    /**
     * Text that cannot be read is still someone's work, so it is shown with its error.
     * @param {Work | null} work
     */
    async restore(work) {
        this.#replace(work?.puzzle ?? square);
        await this.#report(() => this.#read(this.#text.value));
    }

    /** @param {string} text */
    async accept(text) {
        await this.restore({
            puzzle: await this.#reader.text("convert", { format: "text" }, input(text)),
        });
    }

    work() {
        return { puzzle: this.#text.value };
    }

    async file() {
        return { name: "puzzle.txt", text: this.#text.value };
    }

    /** @param {string} text */
    #replace(text) {
        if (this.#text.value && this.#text.value !== text) this.#history.push(this.#text.value);
        this.#undo.disabled = !this.#history.length;
        this.#text.value = text;
        this.shell.changed();
    }

    #goBack() {
        this.#text.value = "";
        return this.restore({ puzzle: this.#history.pop() ?? "" });
    }

    async #savePicture() {
        download("puzzle.svg", await this.#reader.text("render", {}, input(this.#text.value)));
    }

    /** @param {() => Promise<void>} work */
    #soon(work) {
        clearTimeout(this.#timer);
        this.#timer = window.setTimeout(() => this.#report(work), TYPING_PAUSE_MS);
    }

    /** @param {() => Promise<void>} work */
    async #report(work) {
        try {
            await work();
        } catch (error) {
            if (!(error instanceof Fault)) throw error;
            this.#error.textContent = error.message;
            this.#error.hidden = false;
        }
    }

    /**
     * @param {Puzzle} puzzle
     * @param {boolean} isDroppedIfBad A misplaced car springs back, but a half-typed clue stays.
     */
    async #takeEdit(puzzle, isDroppedIfBad) {
        const edition = ++this.#edition;
        const json = JSON.stringify(puzzle);
        const [{ status, output }] = await this.#reader.run(
            "convert",
            { format: "text", json: false },
            input(json),
        );
        if (edition !== this.#edition) return;
        if (status === 0) {
            this.#replace(output);
            return this.#read(output, isDroppedIfBad);
        }
        if (!isDroppedIfBad) this.#forgetVerdict();
        // A place in text that the user never saw would not help.
        const [refusal] = await this.#reader.run("convert", { json: true }, input(json));
        throw new Fault(JSON.parse(refusal.output).message);
    }

    #forgetVerdict() {
        this.#judge.cancel();
        this.#status.say("");
        fill(this.#facts);
    }

    /** @param {string} text */
    async #read(text, refreshesClues = true) {
        const edition = ++this.#edition;
        this.#forgetVerdict();
        const first = await this.#reader
            .text("convert", { index: 0 }, input(text))
            .catch((error) => {
                if (edition === this.#edition) throw error;
                return "";
            });
        if (edition !== this.#edition) return;
        /** @type {Puzzle} */
        const puzzle = JSON.parse(first);
        const isRush = puzzle.type === "rush-hour";
        /** @type {Scene & Answer} */
        const drawing = await this.#reader.ask("render", { scene: isRush }, input(first));
        if (edition !== this.#edition) return;
        this.#error.hidden = true;
        this.#title.textContent = puzzle.name || TYPE_NAMES[puzzle.type];
        this.#cars.element.hidden = !isRush;
        this.#preview.hidden = isRush;
        if (isRush) this.#cars.show(puzzle, drawing);
        else this.#picture.show(drawing.svg);
        if (refreshesClues) this.#clues.show(puzzle);
        void this.#weigh(puzzle, first, edition);
    }

    /**
     * @param {Puzzle} puzzle
     * @param {string} text
     * @param {number} edition
     */
    #weigh(puzzle, text, edition) {
        return this.#status.attempt(async () => {
            try {
                for await (const { words, tone } of factsAbout(this.#judge, puzzle, text)) {
                    if (edition !== this.#edition) return;
                    this.#facts.append(make("li", { "data-tone": tone }, words));
                }
            } catch (error) {
                if (edition === this.#edition || !(error instanceof Cancelled)) throw error;
            }
        });
    }
}

// Edits the member `puzzle` of a tab's work: as text, or through controls, clues and cars, which
// rewrite that text. What the library refuses is kept too, as JSON, so that its fields stay in use.
import { Engine, Fault, input, nullIf } from "../engine/engine.js";
import { TYPED } from "../engine/messages.js";
import { NO_MOVES, read, withMoves } from "../engine/session.js";
import { button, field, fill, group, make } from "../parts/dom.js";
import { Status } from "../parts/status.js";
import { TYPE_NAMES, titleOf } from "../parts/words.js";
import { CarEditor } from "./cars.js";
import { ClueEditor, replaceClue } from "./clues.js";
import { draftOf, puzzleOf, unframed } from "./draft.js";
import { Preview } from "./preview.js";
import { Settings } from "./settings.js";
import { factsAbout } from "./verdict.js";

/**
 * In the text form, or in JSON if that cannot hold it.
 * @type {(engine: Engine, json: string) => Promise<string>}
 */
export const asText = async (engine, json) =>
    (await engine.text("convert", { format: "text" }, input(json)).catch(nullIf(Fault))) ??
    engine.text("convert", {}, input(json));

/**
 * @param {string} text
 * @returns {Draft | null}
 */
function looseDraft(text) {
    try {
        const draft = JSON.parse(text);
        // Lists of pieces are edited only once the library has checked them.
        const hasPieces = "cars" in draft || "walls" in draft;
        return Object.keys(TYPE_NAMES).includes(draft.type) && !hasPieces ? draft : null;
    } catch {
        return null;
    }
}

export class Workbench {
    /** What the controls edit. @type {Draft | null} */
    draft = null;
    /** The puzzle on show, as JSON, without anyone's progress. Empty if the text has an error. */
    shown = "";
    /** @type {string | null} */
    #text = null;
    #field = field("textarea", "Puzzle text", { rows: "8", wrap: "off" });
    // A long search must not hold up the editing, so it has an engine of its own.
    #judge = new Engine();
    #judging = new Status(this.#judge);
    #error = make("p", { class: "error", role: "alert", hidden: "" });
    #title = make("h2");
    #facts = make("ul", { class: "facts", "aria-label": "Verdict" });
    #preview = new Preview(this.#judge);
    #cars;
    #clues;
    #boards;

    /**
     * @param {import("../work/desk.js").Desk} desk
     * @param {HTMLElement[]} tools
     */
    constructor(desk, ...tools) {
        this.desk = desk;
        this.status = new Status(desk.engine);
        /** @type {Editing} */
        const editing = {
            edit: (change, typed) => this.#edit(change, typed),
            reflect: (control, text) => desk.reflect(control, text),
        };
        this.settings = new Settings(editing);
        this.#cars = new CarEditor(editing);
        this.#clues = new ClueEditor(editing);
        this.#boards = make(
            "div",
            { hidden: "" },
            this.#preview.element,
            this.#cars.element,
            this.#preview.moves,
        );
        desk.bind(this.#field, "puzzle", { moves: "" });
        this.textGroup = group(
            "Text",
            this.#field,
            make("p", { class: "quiet" }, "Type or paste any format that Gadgetry reads."),
        );
        const verdict = [this.#error, this.#facts, this.status.element, this.#judging.element];
        this.element = make(
            "section",
            { class: "card workbench" },
            make(
                "div",
                { class: "bar" },
                this.#title,
                desk.undoButtons(),
                this.#preview.toggle,
                ...tools,
            ),
            make("div", { class: "verdict" }, ...verdict),
            make("div", { class: "bench" }, this.#boards, this.#clues.element),
        );
    }

    async show(text = "") {
        this.desk.reflect(this.#field, text);
        if (text !== this.#text) {
            const before = this.draft;
            this.#text = this.draft = null;
            this.shown = "";
            this.#judge.cancel();
            for (const line of [this.status, this.#judging]) line.say("");
            fill(this.#facts);
            try {
                await this.#read(text);
            } catch (error) {
                if (!(error instanceof Fault)) throw error;
                this.#refuse(text, error, before);
            }
            this.#text = text;
        }
        this.desk.title = this.#title.textContent = this.draft ? titleOf(this.draft) : "Unfinished";
        this.settings.show(this.draft);
        this.#clues.show(this.draft);
    }

    /** @param {string} text */
    async #read(text) {
        const { engine } = this.desk;
        const reading = await read(engine, input(text, TYPED));
        const { puzzle } = reading;
        // A game's history is part of its question, but a puzzle's progress is not.
        const json = withMoves(reading, reading.isGame ? reading.moves : NO_MOVES);
        const hasCars = puzzle.type === "rush-hour" || puzzle.type === "tile";
        delete puzzle.progress;
        this.draft = puzzle;
        if (hasCars) {
            const scene = unframed(
                puzzle,
                await engine.ask("render", { scene: true }, input(json)),
            );
            this.draft = draftOf(puzzle, scene);
            this.#cars.show(scene);
        }
        await this.#preview.show(engine, { ...reading, start: json, moves: NO_MOVES }, !hasCars);
        this.shown = json;
        this.#cars.element.hidden = !hasCars;
        this.#error.hidden = true;
        this.#boards.hidden = this.#boards.inert = false;
        void this.#judging.attempt(() => this.#weigh(puzzle, json));
    }

    /**
     * While a field is half typed, the last picture keeps its place, but is faded and dead.
     * @param {string} text
     * @param {Fault} fault
     * @param {Draft | null} before
     */
    #refuse(text, fault, before) {
        this.draft ??= looseDraft(text);
        this.#error.textContent = fault.message;
        this.#error.hidden = false;
        this.#boards.inert = true;
        this.#boards.hidden ||= !this.desk.isTypedElsewhere(this.#field) || !before;
    }

    /**
     * @param {Puzzle} puzzle
     * @param {string} json
     */
    async #weigh(puzzle, json) {
        for await (const { words, tone, found } of factsAbout(this.#judge, puzzle, json)) {
            const repair = found?.repair;
            const apply = () => this.#edit((draft) => repair && replaceClue(draft, repair));
            const item = make("li", { "data-tone": tone }, words);
            if (repair) item.append(" ", button("Apply", apply, { class: "link" }));
            if (words) this.#facts.append(item);
            if (found) await this.#preview.learn(found);
        }
    }

    /**
     * A misplaced car springs back, but what is typed stays, and so does a change to a puzzle that
     * has an error already.
     * @type {Editing["edit"]}
     */
    #edit(change, typed) {
        return this.desk.move(async () => {
            if (!this.draft) return;
            const draft = structuredClone(this.draft);
            change(draft);
            if (JSON.stringify(draft) === JSON.stringify(this.draft)) return;
            const puzzle = puzzleOf(draft);
            const text = await asText(this.desk.engine, JSON.stringify(puzzle)).catch((error) => {
                if (!(error instanceof Fault) || (this.shown && !typed)) throw error;
                return `${JSON.stringify(puzzle, null, 2)}\n`;
            });
            this.desk.amend({ puzzle: text, moves: "" });
            return true;
        }, typed);
    }
}

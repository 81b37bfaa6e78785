// Prove: a formula, the puzzle that it compiles to, and the ways from each to the other. The puzzle
// follows the text, and the variables and clauses follow the puzzle's position.
import counter from "../../examples/circuits/counter.aag";
import lock from "../../examples/circuits/lock.aag";
import processor from "../../examples/circuits/processor.aag";
import { compile, isCircuit, readSource, truthOf } from "../engine/compiler.js";
import { Engine, Fault, input } from "../engine/engine.js";
import { Clauses } from "../parts/clauses.js";
import { button, field, fill, group, labelled, make, offer, row } from "../parts/dom.js";
import { Status } from "../parts/status.js";
import { Variables } from "../parts/variables.js";
import { Table } from "../table/table.js";

/** @import { Source } from "../engine/compiler.js" */
/** @import { Desk, Job } from "../work/desk.js" */

/** @type {Record<string, Work>} */
const EXAMPLES = {
    Simple: { formula: "(a | b) & (!a | c) & (!b | !c)" },
    Unsatisfiable: { formula: "(a | b) & (!a | b) & !b" },
    Quantified: { formula: "exists a forall b exists c\n(a | b) & (b | c) & (!b | !c)" },
    Counter: { formula: counter },
    Lock: { formula: lock, cycles: "4" },
    Processor: { formula: processor },
};
const WITH_WALLS = "rush-hour --compact";
const SECONDS = 20;
const TITLE_LENGTH = 60;
const UNPLAYED = { moves: "", pencil: "" };

/** @type {Record<string, string>} */
const ADVICE = {
    cnf: "Point at a variable or a clause to see its gadget. Click the variables to lay their values on the puzzle, or solve it by hand.",
    qbf: "Point at a variable or a clause to see its gadget. Play to see what your moves mean.",
    aig: "The circuit is in AIGER's text form. Its registers are shown under the board, as the cars move.",
};

/** @implements {View} */
export class ProveView {
    static first = { ...EXAMPLES.Simple, to: WITH_WALLS };
    #text = field("textarea", "Formula", { rows: "3" });
    #cycles = field("input", "Most cycles", { type: "number", min: "1", placeholder: "any" });
    #cyclesLabel = labelled("Most cycles", this.#cycles);
    #target = make("select", { "aria-label": "Compiled to", class: "wide" });
    #error = make("p", { class: "error", role: "alert", hidden: "" });
    #judge = new Engine();
    #truth = new Status(this.#judge);
    #variables = new Variables((variable) => this.#change(variable));
    #clauses = new Clauses();
    #parts = make(
        "div",
        {},
        group("Variables", this.#variables.element),
        group("Clauses", this.#clauses.element),
    );
    #advice = make("p", { class: "quiet" });
    #watch = button("", () => this.desk.search((job) => this.#solve(job)), { class: "main wide" });
    #why = make("div");
    #results = make(
        "div",
        {},
        this.#truth.element,
        this.#parts,
        this.#watch,
        this.#advice,
        make("details", {}, make("summary", {}, "Why it works"), this.#why),
    );
    /** @type {{key: string, source: Source, target: string, json: string} | null} */
    #compiled = null;
    /** The values that are being laid, which a further click starts from. @type {number[] | null} */
    #wanted = null;

    /** @param {Desk} desk */
    constructor(desk) {
        this.desk = desk;
        this.table = new Table(desk);
        this.table.onShow = (position) => this.#showValues(position?.source);
        desk.status = this.table.status;
        desk.show = (work) => this.#show(work);
        desk.bind(this.#text, "formula", UNPLAYED);
        desk.bind(this.#cycles, "cycles", UNPLAYED);
        /** @param {(work: Work) => Work} next */
        const begin = (next) => desk.jump(async () => desk.replace(next(desk.work)));
        this.#target.onchange = () => {
            const to = this.#target.value;
            void begin((work) => ({ ...work, ...UNPLAYED, to }));
        };
        const examples = Object.entries(EXAMPLES).map(([name, example]) =>
            button(name, () => begin(({ to }) => ({ ...example, to })), { class: "link" }),
        );
        const parts = this.#parts;
        parts.onpointerover = (event) => this.#light(event.target);
        parts.addEventListener("focusin", (event) => this.#light(event.target));
        parts.onpointerleave = (event) => event.pointerType === "touch" || this.#light(null);
        parts.addEventListener("focusout", () => this.#light(null));
        this.#results.hidden = true;
        const panel = make(
            "aside",
            { class: "card" },
            group("Formula or circuit", this.#text, row(...examples), this.#cyclesLabel),
            group("Compiled to", this.#target),
            this.#error,
            this.#results,
        );
        this.element = make("div", { class: "columns" }, panel, this.table.element);
    }

    /** @param {Work} work */
    async #show(work) {
        const { formula = "", cycles, to } = work;
        const key = JSON.stringify([formula, cycles, to]);
        this.desk.reflect(this.#text, formula);
        this.desk.reflect(this.#cycles, cycles);
        this.#cyclesLabel.hidden = !isCircuit(formula);
        this.desk.title = isCircuit(formula) ? "A circuit" : formula.slice(0, TITLE_LENGTH);
        if (key !== this.#compiled?.key) {
            this.#compiled = null;
            this.#judge.cancel();
            this.#truth.say("");
            try {
                this.#compiled = { key, ...(await this.#compile(work)) };
            } catch (error) {
                this.table.clear();
                this.#results.hidden = true;
                if (!(error instanceof Fault)) throw error;
                this.#error.textContent = error.message;
                this.#error.hidden = false;
                return this.table.status.say("There is no puzzle to show.");
            }
        }
        await this.table.show(this.#compiled.json, work);
        this.#watch.textContent = `Watch a ${this.table.game?.reading.isGame ? "game" : "solution"}`;
    }

    /** Another target is taken if there is no reduction to the work's. @param {Work} work */
    async #compile(work) {
        const source = await readSource(this.desk.engine, work);
        const target = Object.keys(source.targets).includes(work.to) ? work.to : WITH_WALLS;
        offer(this.#target, source.targets, target);
        const { json, why } = await compile(this.desk.engine, source, target);
        this.#error.hidden = true;
        this.#results.hidden = false;
        this.#advice.textContent = ADVICE[source.type];
        fill(this.#why, ...why.map((words) => make("p", {}, words)));
        void this.#truth.attempt(async () => {
            /** @type {Answer} */
            const answer = await this.#judge.ask("solve", { time: SECONDS }, input(source.json));
            const { isTrue, words } = truthOf(source, target, answer);
            this.#truth.say(words, isTrue ? "good" : isTrue === false ? "bad" : "plain");
        });
        return { source, target, json };
    }

    /** @param {Values | undefined} values */
    #showValues(values) {
        this.#parts.hidden = !values;
        if (!values) return;
        this.#variables.show(values);
        this.#clauses.show(values);
    }

    /** @type {View["workFor"]} */
    async workFor(engine, json) {
        if (!["cnf", "qbf", "aig"].includes(JSON.parse(json).type))
            return { tab: "play", work: { puzzle: json } };
        const formula = await engine.text("convert", { format: "text" }, input(json));
        return { tab: "prove", work: { formula, to: this.desk.work.to } };
    }

    alone() {
        return { tab: "prove", work: { ...this.desk.work, ...UNPLAYED } };
    }

    /** @type {View["file"]} */
    file() {
        return this.table.file() ?? ["formula.txt", this.desk.work.formula ?? ""];
    }

    /** @param {EventTarget | null} target */
    #light(target) {
        const { variable, clause } = /** @type {HTMLElement | null} */ (target)?.dataset ?? {};
        const number = Number(variable ?? clause);
        const part = Number.isNaN(number)
            ? null
            : { kind: variable ? "variable" : "clause", number };
        this.table.game?.board.surface.light(/** @type {Part | null} */ (part));
    }

    /** Those that have no value yet become false. @param {number} variable */
    async #change(variable) {
        const values = this.#wanted ?? this.table.game?.position.source?.position ?? [];
        const wanted = values.map((old, i) => (old ?? -(i + 1)) * (i + 1 === variable ? -1 : 1));
        const compiled = this.#compiled;
        this.#wanted = wanted;
        await this.desk.search(async (job) => {
            if (compiled === this.#compiled) await this.#embed(job, JSON.stringify(wanted));
        });
        if (this.#wanted === wanted) this.#wanted = null;
    }

    /**
     * Plays out what a solution of the source stands for. Other values are laid as far as they go.
     * @param {Job} job
     * @param {string[]} solution A quantified formula needs none.
     */
    async #embed(job, ...solution) {
        if (!this.#compiled) return;
        const inputs = [this.#compiled.json, ...solution].map((text) => input(text));
        /** @type {Answer & {attempt?: Answer}} */
        const { attempt, ...answer } = await this.desk.engine.ask("embed", {}, ...inputs);
        if (!attempt && !answer.solution) throw new Fault(answer.message);
        this.#light(null);
        if (!attempt) this.table.reveal();
        const manner = { restarts: true, isInstant: Boolean(attempt) };
        if ((await this.table.playOut(job, attempt ?? answer, manner)) && attempt)
            this.table.status.say(
                "These values make the formula false, so they do not solve the puzzle.",
                "bad",
            );
    }

    /** @param {Job} job */
    async #solve(job) {
        if (!this.#compiled) return;
        const { source, target } = this.#compiled;
        if (this.table.game?.reading.isGame) {
            this.table.reveal();
            return this.table.playGame(job);
        }
        const text = await this.desk.engine.text("solve", { json: true }, input(source.json));
        const { isTrue, words } = truthOf(source, target, JSON.parse(text));
        if (!isTrue) this.table.status.say(words, "bad");
        else await this.#embed(job, ...(source.type === "qbf" ? [] : [text]));
    }
}

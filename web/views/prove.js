// Prove: a formula, the puzzle that it compiles to, and the ways from each to the other.
import { Fault, input, isError } from "../engine/engine.js";
import { Session } from "../engine/session.js";
import { Clauses } from "../parts/clauses.js";
import { Choice, button, field, fill, group, make, row } from "../parts/dom.js";
import { Table } from "../parts/table.js";
import { Variables, settings } from "../parts/variables.js";
import { PLAYERS, TYPE_NAMES, sentence } from "../parts/words.js";

/** @typedef {{name: string, from: string, to: string, option?: string}} Reduction */

const EXAMPLES = {
    Simple: "(a | b) & (!a | c) & (!b | !c)",
    Unsatisfiable: "(a | b) & (!a | b) & !b",
    Quantified: "exists a forall b exists c\n(a | b) & (b | c) & (!b | !c)",
};
const FIRST = { formula: EXAMPLES.Simple, to: "rush-hour" };

/** The options of its variant, without their dashes. @param {Reduction} reduction */
const flagsOf = ({ option }) => option?.match(/\w[\w-]*/g) ?? [];

/** The type, with the option of its variant if it has one. @param {Reduction} reduction */
const targetOf = ({ to, option }) => (option ? `${to} ${option}` : to);

/** @implements {View} */
export class ProveView {
    #text = field("textarea", "Formula", { rows: "3" });
    #target = new Choice("Puzzle", () => this.#compileTyped(), {}, "chips");
    #error = make("p", { class: "error", role: "alert", hidden: "" });
    #variables = new Variables((line) => this.table.status.attempt(() => this.#set(line)));
    #clauses = new Clauses();
    #advice = make("p", { class: "quiet" });
    #watch = button("Watch a solution", () => this.table.status.attempt(() => this.#solve()));
    #why = make("div");
    /**
     * The formula as last compiled.
     * @type {{session: Session, text: string, isQuantified: boolean} | null}
     */
    #source = null;

    /** @param {Shell} shell */
    constructor(shell) {
        this.shell = shell;
        this.table = new Table(shell.changed);
        this.#text.oninput = shell.changed;
        this.#text.onkeydown = (event) => {
            if (event.key !== "Enter" || event.shiftKey) return;
            event.preventDefault();
            void this.#compileTyped();
        };
        const examples = Object.entries(EXAMPLES).map(([name, formula]) =>
            button(name, () => this.#compileTyped(formula), { class: "link" }),
        );
        const parts = make(
            "div",
            {},
            group("Variables", this.#variables.element),
            group("Clauses", this.#clauses.element),
        );
        parts.onpointerover = (event) => this.#light(event.target);
        parts.addEventListener("focusin", (event) => this.#light(event.target));
        parts.onpointerleave = (event) => event.pointerType === "touch" || this.#light(null);
        parts.addEventListener("focusout", () => this.#light(null));
        const panel = make(
            "aside",
            { class: "card" },
            group(
                "Formula",
                this.#text,
                this.#error,
                row(
                    button("Compile", () => this.#compileTyped(), { class: "main" }),
                    ...examples,
                ),
            ),
            group("Compiled to", this.#target.element),
            parts,
            this.#advice,
            this.#watch,
            make("details", {}, make("summary", {}, "Why it works"), this.#why),
        );
        this.element = make("div", { class: "columns" }, panel, this.table.element);
    }

    /** @param {Work | null} work */
    async restore(work) {
        const { formula = "", to = FIRST.to } = work ?? FIRST;
        // What is typed stays until there is something to replace it with.
        const isEmpty = !this.#source;
        if (isEmpty) this.#text.value = formula;
        await this.#compile(formula, to);
        if (!isEmpty) this.#text.value = formula;
        this.shell.changed();
    }

    /** @param {string} text */
    async accept(text) {
        const { type } = JSON.parse(text);
        if (type !== "cnf" && type !== "qbf") return this.shell.play(text);
        const formula = await this.table.engine.text("convert", { format: "text" }, input(text));
        await this.restore({ formula, to: this.#target.value });
    }

    work() {
        return { formula: this.#text.value, to: this.#target.value };
    }

    async file() {
        return { name: `${this.table.game?.puzzle.type}.json`, text: this.table.saved };
    }

    async #compileTyped(formula = this.#text.value) {
        this.#text.value = formula;
        await this.table.status.attempt(async () => {
            try {
                await this.#compile(formula, this.#target.value);
            } catch (error) {
                if (!(error instanceof Fault)) throw error;
                this.#error.textContent = error.message;
                this.#error.hidden = false;
            }
        });
    }

    /**
     * @param {string} text
     * @param {string} wanted Another target is taken if the formula has no reduction to this one.
     */
    async #compile(text, wanted) {
        const { engine } = this.table;
        const formula = input(text, "formula");
        engine.cancel();
        const [plain] = await engine.run("convert", { type: "cnf" }, formula);
        const from = isError(plain) ? "qbf" : "cnf";
        const source = await engine.text("convert", { type: from }, formula);
        const table = await engine.text("reduce", { list: true, json: true });
        /** @type {Reduction[]} */
        const all = table
            .trim()
            .split("\n")
            .map((line) => JSON.parse(line));
        const offered = all.filter((reduction) => reduction.from === from);
        const chosen = offered.find((reduction) => targetOf(reduction) === wanted) ?? offered[0];
        const options = { type: from, to: chosen.to, explain: true, json: true };
        const variant = Object.fromEntries(flagsOf(chosen).map((flag) => [flag, true]));
        const reduced = await engine.text("reduce", { ...options, ...variant }, formula);
        await this.table.load(reduced);

        const isQuantified = from in PLAYERS;
        const session = new Session(engine, "source", source, { as: isQuantified && "both" });
        this.#source = { session, text: source, isQuantified };
        this.#error.hidden = true;
        const names = offered.map((reduction) => [
            targetOf(reduction),
            TYPE_NAMES[reduction.to] +
                flagsOf(reduction)
                    .map((flag) => (flag === "compact" ? ", with walls" : `, as a ${flag}`))
                    .join(""),
        ]);
        this.#target.offer(Object.fromEntries(names));
        this.#target.set(targetOf(chosen));
        this.#watch.hidden = chosen.to in PLAYERS;
        this.#advice.textContent = `Point at a variable or a clause to see its gadget. ${
            isQuantified ? "Play" : "Click the variables until every clause holds, or solve"
        } the puzzle to see what your moves mean.`;
        /** @type {{explanation: {text: string[]}[]}} */
        const { explanation } = JSON.parse(reduced);
        fill(
            this.#why,
            ...explanation.flatMap((step) => step.text.map((words) => make("p", {}, words))),
        );
        this.#show(await session.take());
        this.shell.changed();
    }

    /** @param {Position} position */
    #show(position) {
        this.#variables.show(position);
        this.#clauses.show(position);
    }

    /** @param {EventTarget | null} target */
    #light(target) {
        const { variable, clause } = /** @type {HTMLElement | null} */ (target)?.dataset ?? {};
        const number = Number(variable ?? clause);
        const part = Number.isNaN(number)
            ? null
            : { kind: variable ? "variable" : "clause", number };
        this.table.game?.board.light(/** @type {Part | null} */ (part));
    }

    /**
     * Once the values satisfy the formula, the puzzle's solution that they stand for is played out.
     * @param {string} line
     */
    async #set(line) {
        if (!this.#source) return;
        const { session, isQuantified } = this.#source;
        const position = await session.take(isQuantified ? "show" : line);
        this.#show(position);
        if (isQuantified) return;
        if (position.over) return this.#embed(JSON.stringify(position.position));
        await this.table.send("restart");
        const broken = position.clauses.find(({ state }) => state === "broken");
        if (broken)
            this.table.status.say(
                `${broken.clause} is false, so these values solve nothing.`,
                "bad",
            );
    }

    /** @param {string[]} solution Of the formula; a quantified one needs none. */
    async #embed(...solution) {
        const { engine, status, saved } = this.table;
        const inputs = solution.map((text) => input(text, "values"));
        const answer = await engine.ask("embed", {}, input(saved), ...inputs);
        this.#light(null);
        this.table.reveal();
        if (answer.solution) await this.table.playOut(answer);
        else
            status.say(
                sentence(answer.message ?? "the formula is false, so there is no solution"),
                "bad",
            );
    }

    async #solve() {
        if (!this.#source) return;
        if (this.#source.isQuantified) return this.#embed();
        const answer = await this.table.engine.ask("solve", {}, input(this.#source.text));
        if (answer.status === "solved") await this.#set(settings(answer).join(" ") || "show");
        else if (answer.status === "unknown") throw new Fault(answer.message);
        else
            this.table.status.say(
                "The formula cannot be true, so the puzzle has no solution.",
                "bad",
            );
    }
}

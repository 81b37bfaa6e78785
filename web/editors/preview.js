// The picture of a puzzle that is being made, with what has been found out about it.
import { GridPicture } from "../boards/grid_picture.js";
import { Picture } from "../boards/picture.js";
import { Fault, input, nullIf } from "../engine/engine.js";
import { Session } from "../engine/session.js";
import { fill, isPressed, make, toggle } from "../parts/dom.js";

/** @import { Engine } from "../engine/engine.js" */

const MOST_MOVES = 300;

export class Preview {
    toggle = toggle("Solution", true, () => this.#draw());
    #grid = new GridPicture();
    #picture = new Picture();
    moves = make("p", { class: "quiet moves" });
    element = make(
        "div",
        { class: "stage" },
        this.#grid.viewport.element,
        this.#picture.viewport.element,
    );
    #json = "";
    #plain = "";
    #solved = "";
    /** @type {Partial<Analysis>} */
    #known = {};

    /** @param {Engine} judge */
    constructor(judge) {
        this.judge = judge;
    }

    /**
     * @param {Engine} engine
     * @param {import("../engine/session.js").Reading} reading
     * @param {boolean} isPictured If not, a solution is shown as moves.
     */
    async show(engine, reading, isPictured) {
        const isGrid = reading.puzzle.type === "regex-crossword";
        const svg = isGrid
            ? (await new Session(engine, "aside", reading, { picture: true }).take()).svg
            : isPictured && (await engine.text("render", {}, input(reading.start)));
        this.#json = reading.start;
        this.#known = {};
        this.#plain = (!isGrid && svg) || "";
        this.#solved = "";
        this.toggle.hidden = reading.isGame;
        this.#grid.viewport.element.hidden = !isGrid;
        this.#picture.viewport.element.hidden = !this.#plain;
        this.moves.hidden = isPictured;
        if (isGrid && svg) this.#grid.show(svg);
        this.#draw();
    }

    /** @param {Partial<Analysis>} found */
    async learn(found) {
        Object.assign(this.#known, found);
        if (this.#plain && found.solution) {
            const inputs = [this.#json, JSON.stringify({ solution: found.solution })];
            const drawing = this.judge.text("render", {}, ...inputs.map((text) => input(text)));
            this.#solved = (await drawing.catch(nullIf(Fault))) ?? "";
        }
        this.#draw();
    }

    #draw() {
        const { open_cells: open = [], conflict = [], solution = [] } = this.#known;
        const isShown = isPressed(this.toggle);
        if (this.#plain) return this.#picture.show((isShown && this.#solved) || this.#plain);
        const steps = isShown ? solution.map(String) : [];
        const moves = steps.slice(0, MOST_MOVES).flatMap((move) => [" ", make("span", {}, move)]);
        fill(this.moves, steps[0] && "Moves:", ...moves, steps[MOST_MOVES] && " …");
        if (this.#grid.viewport.element.hidden) return;
        const openKeys = new Set(open.map(String));
        /** @type {[Cell, string][]} */
        const letters = steps.flatMap((line, row) =>
            [...line].map((letter, column) => {
                const sign =
                    letter.replace(" ", "␣") + (openKeys.has(`${row},${column}`) ? "?" : "");
                return /** @type {[Cell, string]} */ ([[row, column], sign]);
            }),
        );
        // With no clue to go on, a solution says nothing.
        this.#grid.pencil(letters.length > open.length ? letters : []);
        this.#grid.mark(
            "open",
            open.map((cell) => this.#grid.cell(cell)),
        );
        this.#grid.cite(conflict);
    }
}

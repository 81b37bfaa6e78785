// Play: a table, and new puzzles to put on it.
import dictionary from "../../examples/dictionary.txt";
import hexagon from "../../examples/hexagon.txt";
import { input } from "../engine/engine.js";
import { Choice, button, group, make } from "../parts/dom.js";
import { Table } from "../parts/table.js";
import { PLAYERS, TYPE_NAMES } from "../parts/words.js";

const HEXAGON = "hexagon";

/** @implements {View} */
export class PlayView {
    #kind = new Choice(
        "Kind",
        () => this.#deal(),
        { [HEXAGON]: "Regex hexagon", ...TYPE_NAMES },
        "menu",
    );
    #difficulty = new Choice("Difficulty", () => this.#deal(), {
        easy: "Easy",
        medium: "Medium",
        hard: "Hard",
    });
    #side = new Choice("Your side", () => this.#changeSide());
    #sides = group("You play", this.#side.element);

    /** @param {Shell} shell */
    constructor(shell) {
        this.table = new Table(shell.changed);
        this.#sides.hidden = true;
        const panel = make(
            "aside",
            { class: "card" },
            group("Puzzle or game", this.#kind.element),
            group("Difficulty", this.#difficulty.element),
            this.#sides,
            button("New puzzle", () => this.#deal(), { class: "main wide" }),
        );
        this.element = make("div", { class: "columns narrow" }, panel, this.table.element);
    }

    /** @param {Work | null} work */
    restore(work) {
        return this.accept(work?.puzzle ?? hexagon, work?.side);
    }

    /** @param {string} text */
    async accept(text, side = this.#side.value || "1") {
        this.table.engine.cancel();
        await this.table.load(text, side);
        if (!this.table.game) return;
        const { puzzle } = this.table.game;
        const players = PLAYERS[puzzle.type];
        this.#kind.set("rows" in puzzle && !("columns" in puzzle) ? HEXAGON : puzzle.type);
        this.#sides.hidden = !players;
        if (players) this.#side.offer({ 1: players[0], 2: players[1], both: "Both" });
        this.#side.set(side);
        this.table.changed();
    }

    work() {
        return { puzzle: this.table.saved, side: this.#side.value };
    }

    async file() {
        return { name: `${this.table.game?.puzzle.type}.json`, text: this.table.saved };
    }

    #changeSide() {
        return this.table.status.attempt(() => this.accept(this.table.saved));
    }

    #deal() {
        const { engine, status } = this.table;
        const kind = this.#kind.value;
        const type = kind === HEXAGON ? "regex-crossword" : kind;
        const side = this.#side.value || "1";
        const options = {
            hexagon: kind === HEXAGON,
            difficulty: this.#difficulty.value,
            seed: crypto.getRandomValues(new Uint32Array(1))[0],
            // The player's side can win, but only by playing well.
            answer: type in PLAYERS && side === "2" ? "no" : "yes",
        };
        const inputs = [input("", type), ...(type === "crozzle" ? [input(dictionary)] : [])];
        engine.cancel();
        return status.attempt(async () => {
            const text = await engine.text("generate", options, ...inputs);
            await this.accept(text, side);
            this.table.reveal();
        });
    }
}

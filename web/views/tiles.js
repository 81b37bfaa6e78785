// Each tile of the Rush Hour circuit, as a small puzzle of its own.
import { Fault, input } from "../engine/engine.js";
import { Choice, group, make } from "../parts/dom.js";
import { Table } from "../parts/table.js";

/** What each does, as docs/proofs/rush-hour.md has it. @type {Record<string, string>} */
const TILES = {
    BOTH: "An AND gate: the output can open only while both inputs are open.",
    EITHER: "An OR gate: the output can open only while an input is open.",
    WIRE: "The output can open only while the input is open.",
    TURN: "A wire round a corner.",
    FAN: "A wire that forks: its outputs can open only while the input is open.",
    CROSS: "Two wires that cross without meeting.",
    VAR: "A variable: one output means true and the other false, and they are never open together.",
    LATCH: "A variable whose value can change only while its input is open.",
    ONE: "The constant true: its output is free to open.",
    END: "The end of a wire: its input is free.",
    GOAL: "The target can leave its place only while the input is open.",
    FILL: "Nothing moves. It fills the rest of the board.",
};

/** @implements {View} */
export class TilesView {
    #tile = new Choice(
        "Tile",
        (tile) => this.table.status.attempt(() => this.restore({ tile })),
        Object.fromEntries(Object.keys(TILES).map((name) => [name, name])),
        "chips",
    );
    #about = make("p", { class: "lead" });

    /** @param {Shell} shell */
    constructor(shell) {
        this.shell = shell;
        this.table = new Table(shell.changed);
        const panel = make(
            "aside",
            { class: "card" },
            group("Tile", this.#tile.element),
            this.#about,
            make(
                "p",
                { class: "quiet" },
                "A compiled board is made of these tiles, and a signal is an empty cell. An input is open once its car has stepped out of the tile, and an output once the tile's cars have left it. The pale cars can never move.",
            ),
        );
        this.element = make("div", { class: "columns" }, panel, this.table.element);
    }

    /** @param {Work | null} work */
    async restore(work) {
        const tile = work?.tile ?? this.#tile.value;
        if (!Object.keys(TILES).includes(tile)) throw new Fault(`There is no tile ${tile}.`);
        const { engine } = this.table;
        const text =
            work?.puzzle || (await engine.text("generate", { tile }, input("", "rush-hour")));
        await this.table.load(text);
        this.#about.textContent = TILES[this.#tile.set(tile)];
        this.shell.changed();
    }

    /** @param {string} text */
    async accept(text) {
        this.shell.play(text);
    }

    work() {
        return { tile: this.#tile.value, puzzle: this.table.saved };
    }

    async file() {
        return { name: `${this.#tile.value.toLowerCase()}.json`, text: this.table.saved };
    }
}

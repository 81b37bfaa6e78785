// Tiles: each tile of the Rush Hour circuit as a small puzzle of its own, and tiles of one's own.
import { Workbench, asText } from "../editors/workbench.js";
import { Fault, input } from "../engine/engine.js";
import { Choice, button, group, make, row } from "../parts/dom.js";
import { Table } from "../table/table.js";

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
const OWN = "own";
const ABOUT_OWN =
    "Draw cars and walls, name the ports, and state a claim, such as S -> N & W. Every state is searched, to prove the claim or break it.";
const SIGNALS =
    "A signal is an empty cell. An input is open once its car has stepped out of the tile, and an output once the tile's cars have left it. Grey cars can never move.";
const BLANK = `tile\ninputs: W\noutputs: E\nclaim: E -> W\nxxxxxxx\n${"x.....x\n".repeat(2)}.......\n${"x.....x\n".repeat(2)}xxxxxxx\n`;

/** @implements {View} */
export class TilesView {
    static first = { tile: "BOTH" };
    #tile = new Choice(
        "Tile",
        (tile) => this.desk.jump(async () => this.desk.replace({ tile })),
        Object.fromEntries(Object.keys(TILES).map((name) => [name, name])),
        "chips",
    );
    #mode = new Choice("Mode", (mode) => this.desk.move(async () => this.desk.amend({ mode })), {
        "": "Draw",
        try: "Slide the cars",
    });
    #about = make("p", { class: "lead" });
    #copy = button("Edit a copy", () => this.desk.move(() => this.#editCopy()));

    /** @param {import("../work/desk.js").Desk} desk */
    constructor(desk) {
        this.desk = desk;
        this.table = new Table(desk);
        this.bench = new Workbench(desk);
        const { settings, textGroup } = this.bench;
        this.own = make("div", {}, this.#mode.element, settings.element, textGroup);
        desk.status = this.table.status;
        desk.show = (work) => this.#show(work);
        const drawNew = () => desk.jump(async () => desk.replace({ tile: OWN, puzzle: BLANK }));
        const panel = make(
            "aside",
            { class: "card" },
            group("Tile", this.#tile.element, row(button("Draw your own", drawNew), this.#copy)),
            this.#about,
            this.own,
            make("p", { class: "quiet" }, SIGNALS),
        );
        this.own.hidden = this.bench.element.hidden = true;
        this.element = make("div", { class: "columns" }, panel, this.table.element);
        this.element.append(this.bench.element);
    }

    /** @param {Work} work */
    async #show(work) {
        const { desk, table, bench } = this;
        const { tile = TilesView.first.tile, mode = "" } = work;
        const isOwn = tile === OWN;
        const isDrawing = isOwn && !mode;
        this.#tile.set(tile);
        this.#mode.set(mode);
        this.#about.textContent = isOwn ? ABOUT_OWN : TILES[tile];
        this.own.hidden = !isOwn;
        this.#copy.hidden = isOwn;
        table.element.hidden = isDrawing;
        bench.element.hidden = !isDrawing;
        desk.status = isDrawing ? bench.status : table.status;
        if (isOwn) await bench.show(work.puzzle);
        else desk.title = tile;
        if (isDrawing) return table.clear();
        const builtIn = () => desk.engine.text("generate", { tile }, input("", "rush-hour"));
        await table.show(work.puzzle ?? (isOwn ? "" : await builtIn()), work);
    }

    async #editCopy() {
        const options = { tile: this.#tile.value, compact: true };
        const puzzle = await this.desk.engine.text("generate", options, input("", "tile"));
        this.desk.replace({ tile: OWN, puzzle });
    }

    /** @param {Work} work */
    async check({ tile }) {
        if (tile && ![OWN, ...Object.keys(TILES)].includes(tile))
            throw new Fault(`There is no tile ${tile}.`);
    }

    /** @type {View["workFor"]} */
    async workFor(engine, json) {
        if (JSON.parse(json).type !== "tile") return { tab: "play", work: { puzzle: json } };
        return { tab: "tiles", work: { tile: OWN, puzzle: await asText(engine, json) } };
    }

    alone() {
        const { tile = TilesView.first.tile, puzzle = "" } = this.desk.work;
        const own = tile === OWN && { puzzle: this.bench.shown || puzzle };
        return { tab: "tiles", work: { tile, ...own } };
    }

    /** @type {View["file"]} */
    file() {
        return this.table.file() ?? ["tile.txt", this.desk.work.puzzle ?? ""];
    }
}

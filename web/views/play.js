// Play: a table, and new puzzles to put on it.
import dictionary from "../../examples/dictionary.txt";
import hexagon from "../../examples/hexagon.txt";
import { isHexagon } from "../editors/draft.js";
import { input, newSeed } from "../engine/engine.js";
import { Session, read } from "../engine/session.js";
import { Choice, button, group, make } from "../parts/dom.js";
import { PLAYERS, TYPE_NAMES, titleOf } from "../parts/words.js";
import { Table } from "../table/table.js";

const HEXAGON = "hexagon";

/** @implements {View} */
export class PlayView {
    static first = { puzzle: hexagon };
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

    /** @param {import("../work/desk.js").Desk} desk */
    constructor(desk) {
        this.desk = desk;
        this.table = new Table(desk);
        // A new game is one that only the player's side can win, so the other side needs another.
        this.table.onSide = (side) =>
            desk.work.level && side !== "both" && side !== desk.work.winner
                ? this.#deal(side)
                : this.table.takeSide(side);
        desk.status = this.table.status;
        desk.show = (work) => this.#show(work);
        const panel = make(
            "aside",
            { class: "card" },
            group("Puzzle or game", this.#kind.element),
            group("Difficulty", this.#difficulty.element),
            button("New puzzle", () => this.#deal(), { class: "main wide" }),
        );
        this.element = make("div", { class: "columns narrow" }, panel, this.table.element);
    }

    /** @param {Work} work */
    async #show(work) {
        await this.table.show(work.puzzle ?? "", work);
        const puzzle = this.table.game?.reading.puzzle;
        if (!puzzle || this.desk.isBusy) return;
        this.#kind.set(isHexagon(puzzle) ? HEXAGON : puzzle.type);
        if (work.level) this.#difficulty.set(work.level);
        this.desk.title = titleOf(puzzle) + (work.level ? `, ${work.level}` : "");
    }

    /** @param {Work} work */
    async check({ puzzle = "", moves }) {
        const { engine } = this.desk;
        const reading = await read(engine, input(puzzle));
        await new Session(engine, "aside", { ...reading, moves: moves ?? reading.moves }).take();
    }

    /** @type {View["workFor"]} */
    async workFor(_, puzzle) {
        return { tab: "play", work: { puzzle } };
    }

    alone() {
        const { game } = this.table;
        const { level, winner } = this.desk.work;
        const ofDeal = level && { level, ...(winner && { winner, side: winner }) };
        return game && { tab: "play", work: { puzzle: game.reading.start, ...ofDeal } };
    }

    /** @type {View["file"]} */
    file() {
        return this.table.file() ?? ["puzzle.txt", this.desk.work.puzzle ?? ""];
    }

    #deal(side = this.desk.work.side ?? "1") {
        const [kind, level] = [this.#kind.value, this.#difficulty.value];
        const type = kind === HEXAGON ? "regex-crossword" : kind;
        const winner = type in PLAYERS ? (side === "2" ? "2" : "1") : "";
        const options = {
            hexagon: kind === HEXAGON,
            difficulty: level,
            seed: newSeed(),
            answer: winner === "2" ? "no" : "yes",
        };
        const inputs = [input("", type), ...(type === "crozzle" ? [input(dictionary)] : [])];
        return this.desk.search(async () => {
            const puzzle = await this.desk.engine.text("generate", options, ...inputs);
            this.desk.replace({ puzzle, level, winner, side: winner && side });
            this.table.reveal();
        }, false);
    }
}

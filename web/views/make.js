// Make: a workbench, things to start from, and help with the clues.
import cards from "../../examples/cards.txt";
import cnf from "../../examples/formula.txt";
import hexagon from "../../examples/hexagon.txt";
import square from "../../examples/square.txt";
import traffic from "../../examples/traffic.txt";
import words from "../../examples/words.txt";
import { Author } from "../editors/author.js";
import { Printer } from "../editors/printer.js";
import { Workbench, asText } from "../editors/workbench.js";
import { input } from "../engine/engine.js";
import { read } from "../engine/session.js";
import { button, group, make, row } from "../parts/dom.js";
import { download } from "../work/files.js";

/** @type {(families: string[], lines: number) => string} */
const blankGrid = (families, lines) =>
    `regex-crossword\n${families.map((family) => `${family}:\n${"  //\n".repeat(lines)}`).join("")}`;

const BLANKS = {
    "Blank grid": blankGrid(["rows", "columns"], 4),
    "Blank hexagon": blankGrid(["rows", "down-left", "up-left"], 5),
    "Blank board": "rush-hour\n......\n......\nAA....\n......\n......\n......\n",
};
const EXAMPLES = {
    Crossword: square,
    Hexagon: hexagon,
    "Rush Hour": traffic,
    Crozzle: words,
    Cards: cards,
    Formula: cnf,
};

/** @implements {View} */
export class MakeView {
    static first = { puzzle: BLANKS["Blank grid"] };

    /**
     * @param {import("../work/desk.js").Desk} desk
     * @param {Shell} shell
     */
    constructor(desk, shell) {
        this.desk = desk;
        const play = () =>
            desk.move(async () => {
                const { puzzle } = desk.work;
                void shell.send(this.alone() ?? { tab: "play", work: { puzzle } });
            });
        const bench = new Workbench(desk, button("Play it", play, { class: "main" }));
        const author = new Author(desk, bench);
        const savePicture = button("Save picture", () => desk.move(() => this.#savePicture()));
        this.bench = bench;
        desk.status = bench.status;
        desk.show = async (work) => {
            await bench.show(work.puzzle);
            author.show(work);
        };
        /** @param {Record<string, string>} texts */
        const starts = (texts) =>
            Object.entries(texts).map(([name, puzzle]) =>
                button(name, () => desk.jump(async () => desk.replace({ puzzle })), {
                    class: texts === EXAMPLES ? "link" : "",
                }),
            );
        const panel = make(
            "aside",
            { class: "card" },
            group(
                "Start from",
                make("div", { class: "segments" }, ...starts(BLANKS)),
                row(...starts(EXAMPLES)),
            ),
            bench.settings.element,
            author.element,
            bench.textGroup,
            new Printer(desk, savePicture).element,
        );
        this.element = make("div", { class: "columns making" }, panel, bench.element);
    }

    /** @type {View["workFor"]} */
    async workFor(engine, json) {
        const { isGame, start } = await read(engine, input(json));
        return { tab: "make", work: { puzzle: await asText(engine, isGame ? json : start) } };
    }

    /** To play, since Make shows the solution. */
    alone() {
        const { shown } = this.bench;
        return shown ? { tab: "play", work: { puzzle: shown } } : null;
    }

    /** @type {View["file"]} */
    file() {
        return ["puzzle.txt", this.desk.work.puzzle ?? ""];
    }

    async #savePicture() {
        const text = this.bench.shown || this.desk.work.puzzle || "";
        download("puzzle.svg", await this.desk.engine.text("render", {}, input(text)));
    }
}

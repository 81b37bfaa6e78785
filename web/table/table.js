// The place where any puzzle or game is played. It shows the members `moves`, `side` and `pencil` of
// a tab's work, and turns the player's actions into changes of them.
import { CardsBoard } from "../boards/cards.js";
import { CircuitBoard } from "../boards/circuit.js";
import { CrosswordBoard } from "../boards/crossword.js";
import { CrozzleBoard } from "../boards/crozzle.js";
import { FormulaBoard } from "../boards/formula.js";
import { RegexGameBoard } from "../boards/regex_game.js";
import { RushBoard } from "../boards/rush.js";
import { Engine, input } from "../engine/engine.js";
import { NO_MOVES, Session, read } from "../engine/session.js";
import { Choice, button, fill, make, once, row } from "../parts/dom.js";
import { Status } from "../parts/status.js";
import { PLAYERS, titleOf } from "../parts/words.js";
import { findHint, findSolution } from "./advice.js";
import { blockingClause, hintWords, meaningOf, standing } from "./commentary.js";
import { playGame, playLines } from "./playback.js";
import { Schematic } from "./schematic.js";

/** @import { Desk, Job } from "../work/desk.js" */
/** @import { Reading } from "../engine/session.js" */
/** @typedef {{text: string, reading: Reading, board: Board}} Game */
/** @typedef {Game & {work: Work, session: Session, position: Position}} InPlay */

/** Those that show the library's pictures. @type {Record<string, new (host: Host) => Board>} */
const BOARDS = {
    "regex-crossword": CrosswordBoard,
    "regex-game": RegexGameBoard,
    crozzle: CrozzleBoard,
    cards: CardsBoard,
    "card-game": CardsBoard,
    cnf: FormulaBoard,
    qbf: FormulaBoard,
    aig: CircuitBoard,
};

export class Table {
    /** @type {InPlay | null} */
    game = null;
    /** Told of each position, or null when there is none. @type {(position: Position | null) => void} */
    onShow = () => {};
    /** @type {(side: string) => unknown} */
    onSide = (side) => this.takeSide(side);
    /** For what can be found out while play goes on. */
    judge = new Engine();
    #title = make("h2");
    #stage = make("div", { class: "stage" });
    #zoom = make("div");
    #schematic = new Schematic(() => this.#stageSurface());
    #controls = make("div", { class: "controls" });
    #meaning = make("p", { class: "meaning", hidden: "" });
    #side = new Choice("Your side", (side) => this.onSide(side));
    #sides = row("You play", this.#side.element);
    #solve = once("Solve", () => this.desk.search((job) => this.#findSolution(job)));

    /** @param {Desk} desk */
    constructor(desk) {
        this.desk = desk;
        this.status = new Status(desk.engine);
        const tools = make(
            "div",
            { class: "segments" },
            button("Restart", () => this.#restart()),
            button("Hint", () => desk.search(() => this.#hint())),
            this.#solve,
        );
        const bar = [this.#title, desk.undoButtons(), tools, this.#schematic.toggle, this.#zoom];
        this.element = make(
            "section",
            { class: "card table" },
            make("div", { class: "bar" }, ...bar),
            make(
                "div",
                { class: "felt" },
                this.status.element,
                this.#stage,
                make("div", { class: "beside" }, this.#meaning, this.#controls, this.#sides),
            ),
        );
        this.clear();
    }

    /** On a narrow screen, the button that was pressed may be far from the table. */
    reveal() {
        const { top } = this.element.getBoundingClientRect();
        if (top < 0 || top > innerHeight / 2) this.element.scrollIntoView();
    }

    /** @returns {[string, string] | null} */
    file() {
        return this.game && [`${this.game.reading.puzzle.type}.json`, this.game.session.saved];
    }

    clear() {
        this.game = null;
        this.judge.cancel();
        for (const part of [this.#title, this.#stage, this.#zoom, this.#controls]) fill(part);
        this.#meaning.hidden = this.#sides.hidden = this.#schematic.toggle.hidden = true;
        this.status.say("");
        this.onShow(null);
    }

    /**
     * If this fails, the table is left empty.
     * @param {string} text A puzzle in any format. The work's moves take the place of any that it has.
     * @param {Work} work
     */
    async show(text, work) {
        const side = this.#side.set(["2", "both"].includes(work.side) ? work.side : "1");
        const old = this.game?.text === text ? this.game : null;
        if (old && ["moves", "side", "pencil"].every((name) => old.work[name] === work[name]))
            return;
        try {
            const game = old ?? (await this.#load(text));
            const { reading } = game;
            const isPictured = reading.puzzle.type in BOARDS;
            const session = new Session(this.desk.engine, "table", reading, {
                picture: isPictured,
                as: reading.isGame && side,
            });
            session.moves = work.moves ?? reading.moves;
            const position = await session.take();
            this.game = { ...game, work, session, position };
            if (!old) this.#setOut(game);
            this.#present(position);
        } catch (error) {
            this.clear();
            throw error;
        }
    }

    /**
     * @param {string} text
     * @returns {Promise<Game>}
     */
    async #load(text) {
        const { engine } = this.desk;
        const reading = await read(engine, input(text));
        const { puzzle, isGame, start } = reading;
        this.judge.cancel();
        /** @type {Host["act"]} */
        const act = (task) =>
            this.desk.move(async () => this.game?.board === board && task(this.#hand));
        /** @type {Host} */
        const host = {
            puzzle,
            isGame,
            act,
            send: async (line) => (await act((hand) => hand.take(line))) === true,
            judge: (command, options) => this.judge.ask(command, options, input(start)),
        };
        const Pictured = BOARDS[puzzle.type];
        const board = Pictured
            ? new Pictured(host)
            : new RushBoard(host, await engine.ask("render", { scene: true }, input(start)));
        return { text, reading, board };
    }

    /** @param {Game} game */
    #setOut({ reading: { puzzle, isGame }, board }) {
        const players = PLAYERS[puzzle.type];
        this.#title.textContent = titleOf(puzzle);
        this.#solve.textContent = isGame ? "Move for me" : "Solve";
        this.#sides.hidden = !players;
        if (players) this.#side.offer({ 1: players[0], 2: players[1], both: "Both" });
        this.#schematic.offer(puzzle);
        fill(this.#controls, board.controls);
        this.#stageSurface();
    }

    #stageSurface() {
        if (!this.game) return;
        const { board, session } = this.game;
        const { viewport } = this.#schematic.isOn ? this.#schematic.picture : board.surface;
        fill(this.#stage, viewport.element);
        fill(this.#zoom, viewport.buttons);
        this.#schematic.show(session);
    }

    /** @param {Position} position */
    #present(position) {
        if (!this.game) return;
        const { board, reading, session, work } = this.game;
        this.game.position = position;
        board.show(position, work.pencil);
        board.surface.block(blockingClause(position));
        this.#schematic.show(session);
        this.#meaning.textContent = meaningOf(position);
        this.#meaning.hidden = !this.#meaning.textContent;
        this.element.classList.toggle("over", position.over);
        this.status.say(...standing(reading.puzzle, position, board, this.#side.value));
        this.onShow(position);
    }

    /** @param {Work} change */
    #amend(change) {
        this.desk.amend(change);
        if (this.game) this.game.work = this.desk.work;
    }

    /** What a job may do. @type {Hand} */
    #hand = {
        take: async (line, isQuiet = false) => {
            if (!this.game) return false;
            const { session } = this.game;
            const before = session.moves;
            const position = await session.take(line);
            const isTaken = position.status === "playing";
            if (session.moves !== before) this.#amend({ moves: session.moves });
            if (isTaken || !isQuiet) this.#present(position);
            return isTaken;
        },
        pencil: (pencil) => {
            this.#amend({ pencil });
            this.game?.board.show(this.game.position, pencil);
        },
    };

    /** It works on an empty table too, where it may be the moves that are at fault. */
    #restart() {
        return this.desk.move(async () => {
            if (this.game?.session.moves !== NO_MOVES || this.desk.work.pencil)
                this.desk.amend({ moves: NO_MOVES, pencil: "" });
        });
    }

    /** Goes on from this position, and says so if that side cannot win. @param {string} side */
    takeSide(side) {
        void this.desk.move(async () => this.desk.amend({ side }));
        return this.desk.search(async () => {
            if (!this.game || this.game.position.over || side === "both") return;
            const { hint, player } = await this.game.session.take("hint");
            if (hint?.winner !== player)
                this.status.say("That side cannot win from here against perfect play.", "hint");
        });
    }

    /**
     * For a job. False if it did not get to the end.
     * @param {Job} job
     * @param {Answer} answer
     * @param {{restarts?: boolean, isInstant?: boolean}} manner
     */
    async playOut(job, answer, { restarts, isInstant }) {
        if (!this.game) return false;
        const { board } = this.game;
        if (restarts) {
            await this.#hand.take("restart");
            this.#hand.pencil("");
        }
        return playLines(job, this.#hand, board.linesFor(answer), {
            joiner: board.joiner,
            isInstant,
        });
    }

    /** For a job. @param {Job} job */
    playGame(job) {
        return playGame(job, this.#hand);
    }

    async #hint() {
        if (!this.game) return;
        const { session, board, position, reading } = this.game;
        const hint = await findHint(session);
        if (!hint) return this.status.say("The game is over.");
        const words = hintWords(reading.puzzle, position, hint);
        this.status.say(words, hint.solvable === false ? "bad" : "hint");
        board.point(hint);
    }

    /** @param {Job} job */
    async #findSolution(job) {
        if (!this.game) return;
        const { session, reading, position } = this.game;
        if (reading.isGame) return void (position.over || (await this.#hand.take("solve")));
        const { answer, restarts, words, tone } = await findSolution(session);
        if ((!answer || (await this.playOut(job, answer, { restarts }))) && words)
            this.status.say(words, tone);
    }
}

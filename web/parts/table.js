// The place where any puzzle or game is played: its board, the status line and the tools.
import { CardsBoard } from "../boards/cards.js";
import { CircuitBoard } from "../boards/circuit.js";
import { CrosswordBoard } from "../boards/crossword.js";
import { CrozzleBoard } from "../boards/crozzle.js";
import { FormulaBoard } from "../boards/formula.js";
import { RegexGameBoard } from "../boards/regex_game.js";
import { RushBoard } from "../boards/rush.js";
import { Engine, input } from "../engine/engine.js";
import { Session } from "../engine/session.js";
import { button, fill, make } from "./dom.js";
import { Status } from "./status.js";
import { PLAYERS, TYPE_NAMES, counted, sentence } from "./words.js";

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

// A solution is played out in at most this many frames, and about this long.
const MOST_FRAMES = 100;
const PLAY_OUT_MS = 6000;
const LONGEST_FRAME_MS = 220;
// A Crozzle without a goal is searched for as long as it is allowed.
const CROZZLE_SECONDS = 3;

export class Table {
    engine = new Engine();
    status = new Status(this.engine);
    /** @type {{session: Session, board: Board, puzzle: Puzzle, position: Position} | null} */
    game = null;
    /** Counts the player's actions, so that one of them can interrupt a playing out. */
    #actions = 0;
    #loads = 0;
    #title = make("h2");
    #stage = make("div", { class: "stage" });
    #zoom = make("div");
    #controls = make("div", { class: "controls" });
    #meaning = make("p", { class: "meaning", hidden: "" });
    #solve = button("Solve", () => this.#act(() => this.#findSolution()));

    /** @param {() => void} changed Told of each new position. */
    constructor(changed) {
        this.changed = changed;
        const tools = make(
            "div",
            { class: "segments" },
            button("Undo", () => this.send("undo")),
            button("Redo", () => this.send("redo")),
            button("Restart", () => this.send("restart")),
            button("Hint", () => this.#act(() => this.#hint())),
            this.#solve,
        );
        this.element = make(
            "section",
            { class: "card table" },
            make("div", { class: "bar" }, this.#title, tools, this.#zoom),
            this.status.element,
            this.#stage,
            this.#meaning,
            this.#controls,
        );
        this.element.onkeydown = (event) => {
            const key = event.key.toLowerCase();
            if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
            event.preventDefault();
            void this.send(key === "y" || event.shiftKey ? "redo" : "undo");
        };
    }

    /** On a narrow screen, the button that was pressed may be far from the table. */
    reveal() {
        const { top } = this.element.getBoundingClientRect();
        if (top < 0 || top > innerHeight / 2) this.element.scrollIntoView();
    }

    /** The puzzle with the moves so far. */
    get saved() {
        return this.game?.session.saved ?? "";
    }

    /**
     * If this fails, what was on the table stays.
     * @param {string} text A puzzle in any format.
     * @param {string} side The player's, in a game.
     */
    async load(text, side = "1") {
        const load = ++this.#loads;
        this.#actions++;
        /** @type {Puzzle} */
        const puzzle = await this.engine.ask("convert", { index: 0 }, input(text));
        const isGame = puzzle.type in PLAYERS;
        const Pictured = BOARDS[puzzle.type];
        const session = new Session(this.engine, "table", text, {
            picture: Boolean(Pictured),
            as: isGame && side,
            any: !Pictured && "origin" in puzzle,
            time: puzzle.words && puzzle.goal === undefined && CROZZLE_SECONDS,
        });
        /** @type {Host} */
        const host = { puzzle, isGame, send: (line) => this.send(line) };
        const board = Pictured ? new Pictured(host) : new RushBoard(host, await this.#scene(text));
        if (load !== this.#loads) return;
        const position = await session.take();
        this.game = { session, board, puzzle, position };
        this.#title.textContent = puzzle.name || TYPE_NAMES[puzzle.type];
        this.#solve.textContent = isGame ? "Move for me" : "Solve";
        fill(this.#stage, board.viewport.element);
        fill(this.#zoom, board.viewport.buttons);
        fill(this.#controls, board.controls);
        this.#show(position);
    }

    /**
     * The board before any moves, which the positions' shifts start from.
     * @param {string} text
     * @returns {Promise<Scene>}
     */
    async #scene(text) {
        const start = new Session(this.engine, "start", text);
        await start.take();
        await start.take("restart");
        return this.engine.ask("render", { scene: true }, input(start.saved));
    }

    /**
     * Resolves to whether the library took the line.
     * @param {string} line
     */
    async send(line) {
        const position = await this.#act(() => this.#take(line));
        return position?.status === "playing";
    }

    /**
     * Enters a solution from the start, at a pace that can be watched. Any action interrupts it.
     * @param {Answer} answer
     */
    async playOut(answer) {
        if (!this.game) return false;
        const { board } = this.game;
        const action = ++this.#actions;
        const lines = board.linesFor(answer);
        const size = board.joiner ? Math.ceil(lines.length / MOST_FRAMES) : 1;
        const began = performance.now();
        // Where a frame takes longer than its share of the time, the next one catches up.
        const due = () =>
            board.joiner
                ? Math.floor((lines.length * (performance.now() - began)) / PLAY_OUT_MS)
                : 0;
        const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
        const pause = isCalm ? 0 : Math.min((PLAY_OUT_MS * size) / lines.length, LONGEST_FRAME_MS);
        await this.#take("restart");
        // Lines that are refused alone are sent again with the next ones.
        for (let start = 0, end = size; start < lines.length; end = Math.max(end + size, due())) {
            const rested = new Promise((resolve) => setTimeout(resolve, pause));
            if (action !== this.#actions) return false;
            const isLast = end >= lines.length || !board.joiner;
            const position = await this.#take(lines.slice(start, end).join(board.joiner), !isLast);
            if (position?.status === "playing") start = end;
            else if (isLast) return false;
            if (start < lines.length) await rested;
        }
        return action === this.#actions;
    }

    /**
     * @template T
     * @param {() => Promise<T>} work
     */
    #act(work) {
        this.#actions++;
        return this.status.attempt(work);
    }

    /**
     * Undefined if another puzzle has come meanwhile.
     * @param {string} line
     */
    async #take(line, hidesRefusal = false) {
        const { game } = this;
        const position = await game?.session.take(line);
        if (!position || game !== this.game) return undefined;
        if (position.status === "playing" || !hidesRefusal) this.#show(position);
        return position;
    }

    /** @param {Position} position */
    #show(position) {
        if (!this.game) return;
        const { board, puzzle, session } = this.game;
        const { over, winner = 0, player = 0, notes = [] } = position;
        const players = PLAYERS[puzzle.type];
        this.game.position = position;
        board.show(position);
        this.#meaning.hidden = !position.meaning;
        this.#meaning.textContent = position.meaning ?? "";
        this.element.classList.toggle("over", over);
        if (position.message) {
            this.status.say(sentence(position.message), "bad");
        } else if (!players) {
            this.status.say(over ? "Solved!" : board.instructions, over ? "good" : "plain");
        } else if (over) {
            const isLost = /** @type {Options} */ (session.options).as === String(3 - winner);
            const words = [...notes, `${players[winner - 1]} wins.`].join(" ");
            this.status.say(words, isLost ? "bad" : "good");
        } else {
            const before = notes.length ? notes.join(" ") : board.instructions;
            this.status.say(`${before} Your move as ${players[player - 1]}, at ${position.turn}.`);
        }
        this.changed();
    }

    async #hint() {
        const position = await this.#take("hint");
        if (!position?.hint || !this.game) return;
        const { hint, player, turn } = position;
        const move = typeof hint.move === "number" ? hint.move > 0 : `"${hint.move}"`;
        const ofGame =
            hint.winner === player
                ? `${move} wins at ${turn}`
                : `every move loses to perfect play; ${move} is legal`;
        const words = hint.message ?? (hint.winner ? ofGame : "there is no solution from here");
        this.status.say(sentence(words), hint.solvable === false ? "bad" : "hint");
        this.game.board.point(hint);
    }

    async #findSolution() {
        const action = this.#actions;
        const answer = (await this.#take("solve"))?.answer;
        if (!answer || action !== this.#actions) return;
        if (!answer.solvable) return this.status.say("There is no solution.", "bad");
        if (!(await this.playOut(answer))) return;
        if (answer.score !== undefined) {
            const words = answer.optimal ? "The best possible score" : "The best score found";
            this.status.say(`${words}: ${answer.score}.`, "good");
        } else if (answer.optimal) {
            const moves = counted(answer.moves, "move");
            this.status.say(`Solved in ${moves}, the fewest possible.`, "good");
        }
    }
}

// What `play --json` tells a graphical front end, and tiles played alone.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ask, file, refused, run } from "../support/command.js";
import { movesFrom } from "../oracles/rush.js";
import { descendants, has, parseSvg, select, texts } from "../support/svg.js";

const positions = (puzzle, lines, ...options) =>
    ask(["play", puzzle, ...options], lines.map((line) => `${line}\n`).join("")).results;
const pictureAfter = (...game) => parseSvg(positions(...game, "--picture").at(-1).svg);
const addressOf = (cell) => [cell["data-row"], cell["data-column"]];

test("lines gives each line's cells in reading order", () => {
    const rows = ["AB", "CDE", "FG"];
    const [down_left, up_left] = ["AC BDF EG", "FC GDA EB"].map((words) => words.split(" "));
    const [{ lines }] = positions(file({ type: "regex-crossword", rows, down_left, up_left }), []);
    assert.deepEqual(
        lines.map(({ cells }) => cells.map(([row, column]) => rows[row][column]).join("")),
        [...rows, ...down_left, ...up_left],
    );
    assert.deepEqual([lines[2].line, lines[2].index], ["row", 2]);
});

test("slides gives every legal move, and shifts the way that each car has come", () => {
    const results = positions("examples/traffic.txt", ["C-1", "F-2", "H+3", "C+1"]);
    for (const { position, slides } of results) {
        const offered = slides.flatMap(([car, least, most]) =>
            Array.from({ length: most - least + 1 }, (_, i) => least + i)
                .filter(Boolean)
                .map((far) => `${car}${far > 0 ? "+" : ""}${far}`),
        );
        const legal = movesFrom(position.board).map(([move]) => move);
        assert.deepEqual(offered.sort(), legal.sort());
    }
    assert.deepEqual(Object.fromEntries(results.at(-1).shifts), { F: -2, H: 3 });
});

test("a formula gives its names, and the state of each clause", () => {
    const last = positions(file("(a | b) & (!a | c) & (!a | b)"), ["a", "!b"]).at(-1);
    assert.deepEqual(last.names, ["a", "b", "c"]);
    assert.deepEqual(last.clauses, [
        { clause: "(a | b)", state: "satisfied" },
        { clause: "(!a | c)", state: "possible" },
        { clause: "(!a | b)", state: "broken" },
    ]);
});

test("--picture marks cells, clues, the turn and cards, and keeps its frame", () => {
    const [start, later] = [[], ["row 1 CAT", "2 2 X"]].map((moves) =>
        pictureAfter("examples/square.txt", moves),
    );
    assert.deepEqual(
        select(later, ".cell").map(addressOf),
        [0, 1, 2].flatMap((row) => [0, 1, 2].map((column) => [row, column])),
    );
    assert.deepEqual(texts(later, ".satisfied"), ["✓\u00a0[BC]A[^A-S]"]);
    assert.deepEqual(texts(later, ".broken"), ["✗\u00a0(AR|OR)E", "✗\u00a0A(R|L)+E"]);
    assert.equal(select(later, ".possible").length, 4);
    assert.equal(later.viewBox, start.viewBox);
    assert.equal(select(later, ".paper").length, 1);

    const game = pictureAfter("examples/regex-game.txt", ["BAC"], "--as=both");
    assert.deepEqual(select(game, ".turn").map(addressOf).map(String), ["0,0", "1,0", "2,0"]);

    const cards = select(pictureAfter("examples/cards.txt", ["keep", "flip"]), "g");
    assert.deepEqual(
        cards.slice(0, 3).map((card) => [card["data-card"], card.children[0].class]),
        ["kept", "flipped", "unlaid"].map((look, i) => [i, `card ${look}`]),
    );

    const board = descendants(pictureAfter("examples/words.txt", ["ICE 2 3 down"]));
    const squares = board.filter((element) => "data-row" in element);
    const lettered = squares.filter((square) => has(square, "cell"));
    assert.equal(squares.length, 150);
    assert.deepEqual(lettered.map(addressOf).map(String), ["1,2", "2,2", "3,2"]);
    refused(["play", "examples/cards.txt", "--picture"], /--picture needs --json/);
});

test("a Crozzle's placements spell its solution, and can be played", () => {
    const words = ["SAVE", "SO", "EVE", "OVEN"];
    const puzzle = file({ type: "crozzle", height: 5, width: 6, words });
    const { solution, placements, score } = ask(["solve", puzzle]);
    const rows = solution.map((row) => [...row].fill("."));
    for (const { word, row, column, direction } of placements)
        [...word].forEach((letter, i) => {
            if (direction === "down") rows[row + i][column] = letter;
            else rows[row][column + i] = letter;
        });
    assert.deepEqual(
        rows.map((row) => row.join("")),
        solution,
    );
    const moves = placements.map(
        (at) => `${at.word} ${at.row + 1} ${at.column + 1} ${at.direction}`,
    );
    assert.equal(positions(puzzle, moves).at(-1).score, score);
});

// For each tile: its inputs and outputs, and how many inputs its first output needs.
const TILES = {
    FILL: [0, 0, 0],
    WIRE: [1, 1, 1],
    TURN: [1, 1, 1],
    END: [1, 0, 0],
    ONE: [0, 1, 0],
    VAR: [0, 2, 0],
    LATCH: [1, 2, 1],
    FAN: [1, 2, 1],
    BOTH: [2, 1, 2],
    EITHER: [2, 1, 1],
    CROSS: [2, 2, 1],
    GOAL: [1, 0, 1],
};

for (const [name, [inputs, outputs, needed]] of Object.entries(TILES))
    test(`the tile ${name} is a puzzle, whose ports open as its gadget says`, () => {
        const tile = file(run(["generate", "rush-hour", "--tile", name.toLowerCase()]).out);
        const results = positions(tile, ask(["solve", tile]).solution, "--picture");
        const count = ({ ports }, kind, open) =>
            ports.filter((port) => port.kind === kind && port.open === open).length;
        const [first, last] = [results[0], results.at(-1)];
        assert.equal(first.ports.length, inputs + outputs);
        assert.equal(count(first, "input", false), inputs);
        assert.equal(count(first, "output", false), outputs);
        assert.equal(last.over, true);
        assert.equal(count(last, "input", true), needed);
        assert.deepEqual(
            last.ports
                .filter((port) => port.kind === "output" && port.open)
                .map(({ side }) => side),
            outputs ? ["south"] : [],
        );
        for (const result of results)
            assert.ok(!count(result, "output", true) || count(result, "input", true) >= needed);
        assert.deepEqual(
            select(parseSvg(first.svg), ".region").map((ring) => [ring.class, ring.y, ring.x]),
            first.ports.map(({ kind, row, column }) => [`region ${kind}`, 40 * row, 40 * column]),
        );
    });

test("a tile that is unknown is refused, and one that was edited says that it has no ports", () => {
    refused(["generate", "rush-hour", "--tile", "XOR"], /no tile "XOR"; the tiles are FILL, WIRE/);
    refused(["generate", "cards", "--tile", "BOTH"], /--tile/);
    const tile = JSON.parse(run(["generate", "rush-hour", "--tile", "WIRE", "--json"]).out);
    assert.match(run(["play", file(tile)]).out, /The north input is closed/);
    tile.board[0] = tile.board[0].replace("x", ".");
    const edited = ask(["play", file(tile)]);
    assert.equal(edited.ports, undefined);
    assert.match(edited.err, /warning: this board is no longer the tile WIRE.*generate tile/);
});

test("moves follows undo and redo, and --brief leaves out nothing else", () => {
    const lines = ["C-1", "F-2", "undo", "H+9", "redo", "restart", "redo", "C+1", "redo"];
    const whole = positions("examples/traffic.txt", lines);
    assert.deepEqual(
        whole.map(({ moves }) => moves.join(" ")),
        ["", "C-1", "C-1 F-2", "C-1", "C-1", "C-1 F-2", "", "C-1", "C-1 C+1", "C-1 C+1"],
    );
    const brief = positions("examples/traffic.txt", lines, "--brief");
    for (const [i, { moves, ...rest }] of whole.entries()) {
        assert.equal(rest.move_count, moves.length);
        assert.deepEqual(brief[i], rest);
    }
});

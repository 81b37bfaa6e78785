// Rush Hour's formats, move lists, and messages about broken input.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";

import { ask, askEach, file, jsonLines, refused, run, scratch } from "../../support/command.js";
import { Random, times } from "../../support/random.js";
import { randomBoard, rush } from "../../oracles/rush.js";

const ROWS = ["..Z.", "AAZ.", "....", "#..."];
const PICTURE = ROWS.join("\n") + "\n";
const CSV = "car,orientation,col,row,length\nZ,V,3,1,2\nX,H,1,2,2\n";
const board = file(PICTURE);

test("one board in every form", () => {
    const forms = [
        [PICTURE],
        ["My first board\n\n" + PICTURE.replaceAll("\n", " \r\n\r\n")],
        ["# a comment\n" + PICTURE.replaceAll(".", "o")],
        [ROWS.map((row) => [...row].join(" ")).join("\n")],
        ["Rush Hour\nexit: Right\n" + PICTURE],
        [
            "rush-hour\ntarget: red\nsize: 4x4\ncar: Z 1 3 2 v\ncar: red 2 1 2 H\nwall: 4 1",
            "Z+2 red+2",
        ],
        ["..^.\nTTv.\n....\n....", "0+2 1+2"],
        ["..Z.AAZ.....x..."],
        ["moves;board;states\n02;ooZoAAZoooooxooo;14"],
        [rush(ROWS)],
        [rush(ROWS.join(""))],
        ["First\n4\n0 1 h 2\n2 0 V 2\n.\n", "B+2 A+2"],
        ["4 4\n1\n..Z.\nPPZ.K\n....\n....", "Z+2 P+2"],
        ["4 4\n1\n.Z..\nK.ZPP\n....\n....", "Z+2 P-2"],
        ["4 4\n1\n K\n....\nZZ..\n.P..\n.P..", "Z+2 P-2"],
        [CSV + "# size 4x4", "Z+2 X+2"],
    ];
    for (const [form, moves = "Z+2 A+2"] of forms)
        assert.equal(ask(["solve", file(form)]).solution?.join(" "), moves, JSON.stringify(form));
    const saved =
        'Board 1\n"Row";Col;Car;Length;Orientation;Note\n1.0;3E+00;Z;2;v;\n;;;;;\n2;1;X;2;h;red\n';
    assert.deepEqual(ask(["solve", file(saved, "Rushhour4x4_1.csv")]).solution, ["Z+2", "X+2"]);
    assert.equal(ask(["solve", "-", "--size", "4x4"], CSV).moves, 2);
});

test("many boards to a file, past a broken one", () => {
    const statuses = (text) =>
        ask(["solve", "-"], text)
            .results.map(({ status }) => status)
            .join();
    assert.equal(
        statuses("..Z.AAZ.........\n..Z.AA..........\n..B.AAB...C...C."),
        "solved,error,unsolvable",
    );
    assert.equal(statuses(`${PICTURE}\n${PICTURE}`), "solved,solved");
    assert.equal(statuses("a\n4\n0 1 h 9\n.\nb\n4\n0 1 h 2\n.\n"), "error,solved");
});

test("conversion keeps the board, in every format that can hold it", () => {
    const random = new Random(8);
    const puzzles = times(600, () => randomBoard(random, [4, 5]));
    const facts = ({ moves, states, distances }) => ({ moves, states, distances });
    const expected = askEach(["analyze"], puzzles).map(([result]) => facts(result));
    for (const format of ["json", "text", "fogleman", "princeton", "amsterdam", "itb"]) {
        const { out, err } = run(
            ["convert", "-", "--format", format, "--quiet"],
            jsonLines(puzzles),
        );
        const refusals = [...err.matchAll(/^-:(\d+):1: the \w+ format (holds|cannot hold)/gm)].map(
            ([, line]) => line - 1,
        );
        const held = expected.filter((_, i) => !refusals.includes(i));
        assert.ok(held.length > 10, format);
        assert.deepEqual(ask(["analyze", "-"], out).results.map(facts), held, format);
    }
});

test("conversion keeps names, or says that it cannot", () => {
    const named = "rush-hour\ntarget: red\nsize: 4x4\ncar: Z 1 3 2 v\ncar: red 2 1 2 h\n";
    assert.equal(
        run(["convert", "-", "--format", "text"], run(["convert", "-"], named).out).out,
        named,
    );
    const { out, err } = run(["convert", "-", "--format", "fogleman"], named);
    assert.equal(out, "ooZoAAZooooooooo\n");
    assert.match(err, /warning: the fogleman format renames red to A\n/);
    assert.deepEqual(JSON.parse(run(["convert", "-"], "..^.\nTTv.").out), rush(["..^.", "TTv."]));
    run([
        "convert",
        file(CSV + "# size 4x4"),
        "--format",
        "amsterdam",
        "-o",
        `${scratch}/b4x4.csv`,
    ]);
    assert.equal(fs.readFileSync(`${scratch}/b4x4.csv`, "utf8"), CSV);
});

test("move lists as people write them", () => {
    const lists = [
        run(["solve", board]).out,
        run(["solve", board, "--json"]).out,
        "Z+2, A+2",
        "My moves\r\nZ+2\r\nA+1 A−1 # back\r\nA+2\r\n",
        '["Z+2","A+2"]',
        "car,move\nZ,2\nA,2\n",
        "Move;Car\n+2;Z\n2;A",
    ];
    for (const list of lists) assert.deepEqual(ask(["verify", board, "-"], list).moves, 2, list);
    const solved = file("......AA........");
    for (const list of [run(["solve", solved]).out, "[]"])
        assert.equal(ask(["verify", solved, "-"], list).valid, true);
    const faults = [
        ["A+2", "move 1, A+2: car A runs into car Z"],
        ["Z+3", "move 1, Z+3: car Z would leave the board"],
        ["Z+0", "move 1, Z+0: car Z does not move"],
        ["Z+2 z+1", "move 2: there is no car z"],
        ["Z+2 A+2 A-1", "after the last move the target, car A, is still 1 cell from the exit"],
    ];
    for (const [list, message] of faults)
        assert.equal(ask(["verify", board, "-"], list).message, message);
    refused(
        ["verify", board, "-"],
        /^-:1:5: expected a move such as B\+2, C-1 or CL1, not "A2"/,
        "Z+2 A2",
    );
    assert.equal(ask(["hint", board, "-"], "Z+2").move, "A+2");
    refused(["hint", board, "-"], /car A runs into car Z/, "A+1");
});

test("broken boards name their place and cause", () => {
    const car = (name, row, column, direction) => ({ name, row, column, length: 2, direction });
    const listed = (...cars) =>
        JSON.stringify({ type: "rush-hour", height: 4, width: 4, cars }).replaceAll("},", "},\n");
    const cases = [
        ["..BB\nAA.B\n....", /^-:2:4: row 2, column 4: car B is bent/],
        ["..B.\nAA..\n....", /^-:1:3: row 1, column 3: car B has only one cell/],
        ["..X.\nAA..\n....", /a wall is a small x/],
        ["..B.\n..B.\n....", /^-:1:1: there is no target/],
        ["aa..\n....", /case counts/],
        ["AA..\n...\n....", /^-:2:1: row 2 has 3 cells, but row 1 has 4/],
        ["AA.?\n....", /^-:1:4: .*"\?" is no cell/],
        ["TT<-\n....", /^-:1:3: .*no > at its end/],
        [
            "A...\nA...\n....",
            /the exit, at the right, is out of line with the target, car A, which is vertical/,
        ],
        ["ooZoAAZooooooooooooooo", /must be square|row 1/],
        [JSON.stringify(rush(["AA.", ".BC"])), /^-:1:38: row 2, column 2: car B has only one cell/],
        [JSON.stringify(rush(ROWS, { exit: "top" })), /^-:1:66: .*out of line/],
        [JSON.stringify(rush(ROWS, { exit: "over" })), /right, left, top or bottom/],
        [listed(car("A", 1, 0, "h"), car("B", 0, 1, "v")), /^-:2:1: car B overlaps car A/],
        [listed(car("A", 1, 0, "h"), car("B", 1, 1, "h")), /^-:2:1: car B overlaps car A/],
        [listed(car("A", 1, 0, "h"), car("A", 2, 0, "h")), /^-:2:1: two cars are named A/],
        [listed(car("A", 1, 3, "h")), /car A does not fit on the 4x4 board/],
        [CSV, /use --size/],
        [CSV.replace(",length", "") + "# size 4x4", /no column "length"/],
        [CSV.replace("V", "D") + "# size 4x4", /^-:2:3: .*direction/],
        ["2 3\n0\nPP.\n...K", /^-:4:4: the exit is out of line with the target, which is in row 1/],
        ["2 3\n0\nPP.\n...", /there is no exit/],
        ["3 3\n0\nPP.K\n...", /the grid is 2x3/],
    ];
    for (const [input, pattern] of cases) refused(["solve", "-"], pattern, input);
});

// Rush Hour in ThinkFun's lettering and moves, and the choice of the target.
import assert from "node:assert/strict";
import test from "node:test";

import { ask, file, refused, run } from "../../support/command.js";

const ROWS = ["AA.B..", "...B.O", ".XXB.O", "..CC.O", "......", "...DD."];
const THINKFUN = ROWS.join("\n");
const BOARD = file(`rush-hour\ntarget: X\n${THINKFUN}`);

function targetOf(text, ...options) {
    const { target = "A", err, exit } = ask(["convert", "-", ...options], text);
    assert.equal(exit, 0, err);
    return [target, /if it is car (\w+), use --target/.exec(err)?.[1]];
}

test("a bare picture's target is the car in the usual place, with a warning if in doubt", () => {
    for (const [text, target, rival] of [
        [THINKFUN, "X"],
        [ROWS.join(""), "X"],
        [`6\n${THINKFUN}`, "X"],
        [`6 6\n${THINKFUN}`, "X"],
        [`Card 7\n6x6\n${ROWS.map((row) => [...row].join(" ")).join("\n")}`, "X"],
        [THINKFUN.replace("AA", ".."), "X"],
        [ROWS.join("").replaceAll(".", "o"), "X", "A"],
        [THINKFUN.replace("AA", "ZZ").replace("XX", "rr"), "r"],
        [THINKFUN.replace("XX", "RR"), "R", "A"],
        [THINKFUN.replace("XX", "ZZ"), "A", "Z"],
        ["....\nAAXX\n....\n....", "A", "X"],
        ["XX..\nAA..\n....\n....", "A"],
        [`rush-hour\n${THINKFUN}`, "A", "X"],
        [JSON.stringify({ type: "rush-hour", board: ROWS }), "A", "X"],
        [`target: A\n${THINKFUN}`, "A"],
    ])
        assert.deepEqual(targetOf(text), [target, rival], text);
    refused(["solve", "-"], /the size is given as 7x7, but the picture is 6x6/, `7\n${THINKFUN}`);
    refused(["solve", "-"], /no car is named A; name it with --target/, "....\nZZ..\n....\n....");
});

test("several such boards, as pictures or one a line", () => {
    const lettered = THINKFUN.replace("AA", "..");
    for (const text of [`${lettered}\n\n${lettered}\n`, `${ROWS.join("")}\n${ROWS.join("")}\n`])
        assert.deepEqual(
            ask(["solve", "-"], text).results.map(({ moves }) => moves),
            [5, 5],
        );
});

test("--target overrules every format", () => {
    for (const format of ["json", "text", "fogleman", "amsterdam"]) {
        const text = run(["convert", BOARD, "--format", format]).out;
        assert.deepEqual(targetOf(text, "--target", "D"), ["D", undefined], format);
    }
    assert.equal(ask(["solve", "-", "--target", "Z"], "....ZZ..........").moves, 1);
    assert.equal(
        ask(["solve", "-", "--target", "B"], "Jam\n4\n0 1 h 2\n3 0 v 2\n.").solution[0],
        "B+2",
    );
    refused(["solve", BOARD, "--target", "Q"], /no car is named Q/);
});

test("a board whose target A is not in the usual place reads back from what we write", () => {
    const board = file(`rush-hour\ntarget: A\n${THINKFUN}`);
    for (const format of ["json", "text", "fogleman"])
        assert.equal(ask(["solve", "-"], run(["convert", board, "--format", format]).out).moves, 3);
});

test("moves in ThinkFun's notation, and in words", () => {
    for (const moves of [
        "OD2 CL1 DL2 BD3 XR3",
        "Sol: OD2, CL1, DL2, BD3, XR5.",
        "Card 7\nSol:\nOD2\nCL1\nDL2\nBD3\nXR3 XR2\n.",
        "O down 2\nC left\nD left 2\nB down 3\nX right 3",
        JSON.stringify(["OD2", "CL1", "DL2", "BD3", "XR5"]),
    ]) {
        const { status, moves: count, steps } = ask(["verify", BOARD, "-"], moves);
        assert.deepEqual([status, count, steps], ["valid", 5, 11], moves);
    }
    for (const [moves, fault] of [
        ["OL2", /move 1: car O slides only up and down/],
        ["OD2 CL1 DL2 BD3 XR6", /would leave the board/],
        ["OD2 CL1 DL2 BD3 XR5 AR1", /would leave the board/],
        ["OD2 CL1 DL2 XR5", /runs into car B/],
    ])
        assert.match(ask(["verify", BOARD, "-"], moves).message, fault);
    assert.match(run(["play", BOARD], "OD2 CL1 DL2 BD3\nXR5\n").out, /Solved!/);
});

test("generate keeps to --max-moves", () => {
    for (const options of ["--difficulty hard", "--walls 2"]) {
        const made = run(`generate rush-hour --max-moves 6 --count 4 ${options}`.split(" "));
        const { results } = ask(["convert", "-"], made.out);
        assert.deepEqual(
            results.map((board) => board.max_moves),
            [6, 6, 6, 6],
        );
        assert.equal(run(["solve", "-"], made.out).status, 0);
    }
    refused("generate rush-hour --moves 9 --max-moves 6".split(" "), /must be at least --moves/);
});

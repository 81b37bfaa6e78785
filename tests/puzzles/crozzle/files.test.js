// Word lists and grids as people have them, and messages about broken ones.
import assert from "node:assert/strict";
import test from "node:test";

import { ask, file, refused, run } from "../../support/command.js";
import { crozzle } from "../../oracles/crozzle.js";

const wordsOf = (text, ...flags) =>
    JSON.parse(run(["convert", "-", ...flags], text).out).words.join(" ");

test("word lists", () => {
    const lists = [
        ["active movie  assert\n", "ACTIVE MOVIE ASSERT"],
        ["ice cream, New York,\n\n  x-ray ; it’s # four\n", "ICECREAM NEWYORK XRAY ITS"],
        ["# mine\r\nice cream\r\nIce-Cream\r\nsun\r\n", "ICECREAM SUN"],
        ['Words:\n"café"\t"Straße"\nŒuvre\nnai\u0308ve', "CAFE STRASSE OEUVRE NAIVE"],
        [Buffer.from("crème\nbrûlée", "latin1"), "CREME BRULEE"],
        ["puzzle\ncrozzle\nrush hour", "PUZZLE CROZZLE RUSHHOUR"],
        ["crozzle\nsize: 4x9\nCROZZLE\nPUZZLE", "CROZZLE PUZZLE"],
        ["AARDVARK\nBAZAAR\nBAA", "AARDVARK BAZAAR BAA"],
        ["moon\nsoon\nnoon\nloon", "MOON SOON NOON LOON"],
    ];
    for (const [text, words] of lists) assert.equal(wordsOf(text), words);
    assert.equal(wordsOf("año, 4u", "--values", "ñ=20,0-9=1"), "AÑO 4U");
});

test("what was normalised is said", () => {
    const { err } = run(["count", "-", "--size", "5x5"], "CAFÉ\nCAFE\nA\nELEPHANT\nfee");
    assert.deepEqual(err.split("\n"), [
        '-:1:1: warning: "CAFÉ" is read as CAFE',
        '-:2:1: warning: "CAFE" is a duplicate, and counts once',
        '-:3:1: warning: "A" is left out: a word needs two letters or more',
        '-:4:1: warning: "ELEPHANT" is too long for the 5x5 grid, and cannot be used',
        "-:5:1: warning: 1 word is put in upper case",
        "",
    ]);
});

test("broken lists name their place and cause", () => {
    const cases = [
        ["# nothing\n", /^-:1:1: the file holds no puzzle/],
        ["crozzle\n# nothing\n", /^-:1:1: the word list is empty/],
        [JSON.stringify(crozzle([])), /the word list is empty/],
        ["one\nb52", /^-:2:2: .*the character "5" has no value; --values/],
        ["CD\n\x1b[1mAB", /the character "\?" has no value/],
        ["да\nнет", /the character "д" has no value/],
        ["ABCDEFGHIJKLMNOPQRST, ABCDEFGHIJKLMNOPQRS", /every word is too long for the 10x15 grid/],
        ["crozzle\nvalues: A=x\nAB", /^-:2:1: letter values are written like/],
        ["crozzle\ncolour: red\nAB", /^-:2:1: a Crozzle's settings are/],
        [JSON.stringify(crozzle(["AB"], { height: 0 })), /height must be a whole number/],
    ];
    for (const [input, pattern] of cases) refused(["solve", "-"], pattern, input);
});

test("conversion keeps the rules", () => {
    const puzzle = crozzle(["AÑO", "NO"], {
        name: "#1",
        height: 1e9,
        width: 3,
        points: 0,
        groups: 2,
        goal: 0,
        values: { A: 7, Ñ: 20 },
    });
    const text = run(["convert", file(puzzle), "--format", "text"]).out;
    assert.deepEqual(JSON.parse(run(["convert", "-"], text).out), puzzle);
});

const list = file(crozzle(["CAT", "TOY", "YAK", "AT"], { height: 4, width: 6 }));

test("grids and placements", () => {
    const placed = (word, row, column, direction) => ({ word, row, column, direction });
    const grids = [
        "CAT..\n..O..\n..YAK",
        "My grid\n\n......\r\n.cat..\r\n...o\r\n...yak\r\n",
        "CAT\n  O\n  YAK",
        "C A T . .\n. . O . .\n. . Y A K",
        "Direction,Word,Note,Col,Row\nacross,CAT,,1,1\ndown,TOY,x,3,1\nacross,YAK,,3,3",
        "My words\nC AT 1 1 across\nTOY, 1, 3, down\nYAK 3 3 across",
        "C,A,T,,\n,,O,,\n,,Y,A,K",
        "word;row;column;direction\ncat;1;1;across\nTOY;1;3;Down\nYAK;3;3;A",
        JSON.stringify(["CAT..", "..O..", "..YAK"]),
        JSON.stringify([
            placed("CAT", 0, 0, "across"),
            placed("TOY", 0, 2, "down"),
            placed("YAK", 2, 2, "across"),
        ]),
    ];
    for (const grid of grids) {
        const { score, word_points, crossings } = ask(["verify", list, "-"], grid);
        assert.deepEqual([score, word_points, crossings], [78, 30, { T: 1, Y: 1 }], grid);
    }
    for (const form of [[], ["--json"]])
        assert.equal(ask(["verify", list, "-"], run(["solve", list, ...form]).out).valid, true);
    const far = "CAT 999999990 5 across\nTOY 999999990 7 down";
    assert.equal(ask(["verify", list, "-", "--size", "1000000000x1000000000"], far).score, 36);
});

test("an invalid grid is told its first fault, and the cell", () => {
    const faults = [
        ["CAT\n.OY", "row 2, column 2: OY, across, is not in the list"],
        ["CAT\nA..\nT..", "row 1, column 1: CAT, down, is used a second time"],
        ["CAT.Y", "row 1, column 5: this letter is in no word"],
        [
            "CAT\n...\nYAK",
            "row 3, column 1: the letters are not connected: they form 2 groups, and 1 is allowed",
        ],
        ["CAT.YAK", "row 1, column 7: the grid is too wide for the 4x6 board"],
        ["CAT 1 1 across\nYAK 1 1 down", "row 1, column 1: two words put different letters here"],
        ["CAT 3 1 down", "row 3, column 1: CAT runs off the 4x6 board"],
        ["...", "the grid has no words"],
    ];
    for (const [grid, message] of faults)
        assert.equal(ask(["verify", list, "-"], grid).message, message);
    assert.equal(ask(["verify", list, "-", "--groups", "2"], "CAT\n...\nYAK").score, 20);
    assert.equal(
        ask(["verify", list, "-", "--goal", "11"], "CAT").message,
        "the grid scores 10, below the goal of 11",
    );
    refused(
        ["verify", list, "-"],
        /^-:1:5: a row or column must be/,
        "CAT x 1 across\nTOY 1 3 down",
    );
    refused(["verify", list, "-"], /^-:1:1: expected a placement/, "CAT 1 1\nTOY 1 3 down");
    refused(["hint", list, "-"], /the partial grid breaks a rule: row 1, column 1: CA,/, "CA");
});

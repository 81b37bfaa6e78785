// Which files are taken for what: word lists, JSON, compressed files, and those in no known format.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import test from "node:test";

import { ask, file, refused, run, scratch } from "../support/command.js";
import { inShell } from "../support/processes.js";

test("a word list's scores and clues are dropped", () => {
    for (const text of [
        "CAT;50\nNEW YORK;25\n",
        "CAT,50,A pet\nNEW YORK,2.5,A city\n",
        "CAT\t5\nNEWYORK\t7\n",
        "CAT 5\nNEWYORK 7\n",
        "CAT:5\nNEWYORK:7\n",
        "Pets,\nword,hint\nCAT,A pet\nNEW YORK,A city\n",
        'Word,Hint\nCAT,"A pet, and\nno dog"\nNEW YORK,A city. #1\n',
        "size: 10x15\nword:clue\nCAT: A pet\nNEW YORK: Its size: large\n",
        "id\tclue\tanswer\n1\tA pet\tCAT\n2\tA city\tNEW YORK\n",
    ])
        assert.deepEqual(ask(["convert", "-"], text).words, ["CAT", "NEWYORK"], text);
    assert.deepEqual(ask(["convert", "-"], "cat,dog\nword,hint\n").words, [
        "CAT",
        "DOG",
        "WORD",
        "HINT",
    ]);
    assert.deepEqual(ask(["convert", "-", "--values", "0-9=1"], "AB,12\nCD,34\n").words, [
        "AB",
        "12",
        "CD",
        "34",
    ]);
    const { words, err } = ask(["convert", "-"], "cat,A pet\ndog,No cat\n");
    assert.deepEqual([words.length, /look like words with clues/.test(err)], [4, true]);
});

test("a file in no known format gets one message, with what it resembles", () => {
    for (const [text, likeness] of [
        [fs.readFileSync("examples/words-grid.txt", "utf8"), "a Crozzle grid without its words"],
        [
            "Dear all,\nthe meeting has moved to Friday at noon.\nPlease bring your own puzzles along.",
            "prose",
        ],
        [
            "#include <stdio.h>\nint main(void)\n{\n    return 0;\n}\nint other(void)\n{\n    return 1;\n}",
            "a program",
        ],
        ['<?xml version="1.0"?>\n<board>\n<car id="1"/>\n</board>', "XML"],
        ["0.5,1.5,2.5\n3.5,4.5,5.5", "a table of numbers"],
        ["1 -2 0\n2 3 -1 0\n", "DIMACS clauses without their header"],
        ["p wcnf 2 1\n3 1 -2 0\n", "a dialect of DIMACS"],
        ["(declare-const a Bool)\n(assert (and a (not a)))", "SMT-LIB"],
        ["X H 2 1 2\nA V 0 3 3\nB V 1 5 3", "a list of Rush Hour cars"],
        ["0 0 2 0\n1 1 2 0\n0 0 0 0\n3 3 0 0".replaceAll(" ", ""), "a Rush Hour board in digits"],
        ["car,move\nA,1\nB,-2\nC,1\nX,4", "Rush Hour moves without their board"],
        ["O+2 C-1 D-2 B+3", "Rush Hour moves without their board"],
        ["HE|LL|O+\n[PLEASE]+\n\n[^SPEAK]+\nEP|IP|EF", "a bare list of regex crossword clues"],
        ["rows:\n /A/\ncolumns:\n /A/", "a regex crossword without its first line"],
        ['{"clauses":[[1]]}\n{"clauses":[[2]]}', 'JSON in which the member "type" is missing'],
        ['[{"a":1},{"a":2}]', "JSON of another kind"],
    ]) {
        const { status, err } = run(["solve", "-"], text);
        assert.ok(
            err.startsWith(`-:1:1: the file is in no known format: it looks like ${likeness}`),
            err,
        );
        assert.deepEqual([status, err.split("\n").length], [2, 2]);
    }
    assert.match(run(["solve", "-"], "card-gam\n#o/o#\n").err, /"card-gam" is taken as a title/);
});

test("only JSON is read as JSON", () => {
    const puzzle = '{"type":"cnf","clauses":[[1]]}';
    for (const text of [
        "[P P]",
        "[P,]",
        "[,P]",
        "[P,,P]",
        "[P:P]",
        "[P}",
        "P,,P",
        '{"puzzles":[P P]}',
        '{"puzzles":[P] "a":1}',
        '[{"puzzles"[P]}]',
    ])
        refused(["solve", "-"], /^-:1:\d+: broken JSON/, text.replaceAll("P", puzzle));
    for (const text of ["[ P ,\nP ]", "P,\nP,\n", '{"name":"pack","type":"cnf","puzzles":[P,P]}'])
        assert.equal(ask(["solve", "-"], text.replaceAll("P", puzzle)).results.length, 2);
    const outer = ask(["solve", "-"], `{"type":"cnf","clauses":[[]],"puzzles":[${puzzle}]}`);
    assert.deepEqual(
        [outer.status, /unknown member "puzzles"/.test(outer.err)],
        ["unsolvable", true],
    );
});

test("clues in another dialect of regex get a warning", () => {
    const warning = (clue) =>
        ask(["convert", file({ type: "regex-crossword", rows: [clue], columns: [""] })]).err;
    for (const piece of ["\\A", "\\z", "\\h", "\\Q", "\\p{Lu}", "\\x{41}", "{,2}"])
        assert.ok(warning(`A${piece}`).includes(`reads ${piece} as plain`), piece);
    for (const clue of ["\\\\A", "[{,2}]", "\\d\\cA\\x41\\/", "A{1,2}", "/"])
        assert.equal(warning(clue), "");
});

const pack = (program, input) => spawnSync(program, ["-c"], { input, maxBuffer: 1 << 30 }).stdout;

test("compressed files are unpacked, whatever their names", () => {
    const noise = Array.from({ length: 60000 }, (_, i) => `c ${Math.sin(i)}\n`).join("");
    const text = `${noise}p cnf 2 1\n1 2 0\n`;
    for (const program of ["gzip", "xz", "bzip2"]) {
        const bytes = pack(program, text);
        assert.equal(ask(["count", file(bytes, `-$(echo ${program}); x`)]).count, "3");
        assert.equal(ask(["count", "-"], bytes).count, "3");
        assert.equal(ask(["verify", file(text), file(pack(program, "1 2"))]).status, "valid");
        refused(
            ["count", file(bytes.subarray(0, -9))],
            /:1:1: cannot unpack .* damaged or cut short/,
        );
        assert.match(
            inShell('PATH=/nowhere exec "$@"', ["count", file(bytes)]).err,
            /is not on the PATH/,
        );
    }
    assert.equal(ask(["solve", file(pack("gzip", "p cnf 1 1\n1 0"), "a.qdimacs.gz")]).type, "qbf");
    refused(["solve", file("PK\x03\x04\0\0")], /compressed with zip; unpack it first/);
});

test("the limits hold for what comes out of a compressed file", () => {
    const bomb = (byte) =>
        file(Buffer.concat(Array(1100).fill(pack("gzip", Buffer.alloc(1 << 20, byte)))));
    refused(["solve", bomb(0)], /not text/);
    assert.match(run(["solve", bomb("A"), "--memory", "50"]).out, /stopped at the memory limit/);
    refused(["solve", bomb("A")], /larger than the limit of 1024 MB/);
});

test("an option that does nothing gets one warning", () => {
    const board = "examples/traffic.txt";
    for (const [line, option] of [
        [`solve ${board} ${board} --goal 9`, "goal"],
        [`solve ${board} --size 6`, "size"],
        [`analyze ${board} --max-moves 90`, "max-moves"],
        [`render ${board} --sheet`, "sheet"],
        ["solve examples/square.txt --steps", "steps"],
        ["solve examples/square.txt --max-size 9", "max-size"],
        ["play examples/cards.txt --target X", "target"],
        ["convert examples/formula.txt --seed 3", "seed"],
        ["reduce examples/formula.txt --to crozzle --goal 9", "goal"],
        ["generate cnf --alphabet AB", "alphabet"],
        ["generate rush-hour --tile END --size 9", "size"],
        ["census --size 4x3 --index 1", "index"],
    ]) {
        const { status, err } = run(line.split(" "));
        assert.match(err, RegExp(`^[^\n]*warning: --${option} does nothing[^\n]*\n$`), line);
        assert.equal(status, 0);
        assert.equal(run([...line.split(" "), "--quiet"]).err, "");
    }
    const mixed = file([
        { type: "cnf", clauses: [] },
        { type: "crozzle", words: ["AB"] },
    ]);
    assert.equal(run(["solve", mixed, "--goal", "9"]).err, "");
    const table = file("car,orientation,col,row,length\nX,H,1,2,2\n");
    assert.equal(run(["solve", table, "--size", "4", "-o", `${scratch}/out`]).err, "");
});

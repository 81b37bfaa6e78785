// Ids, distinct sets, and the merging of shards that have them.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import fs from "node:fs";
import { test } from "node:test";
import { SANITIZED, ask, askEach, file, parseLines, refused, run } from "../support/command.js";

const words = (line) => line.split(" ");
const read = (path) => fs.readFileSync(path, "utf8");
const idsOf = (text) => ask(["analyze", "-"], text).results.map(({ id }) => id);
const idOf = (puzzle, ...options) => ask(["analyze", file(puzzle), ...options]).id;
const hash = (form) => createHash("sha256").update(form).digest("hex").slice(0, 32);

// There are 36 of these.
const FEW = words("generate cnf --variables 3 --clauses 2 --answer any");
const EVERY_TYPE = [
    "regex-crossword --size 2",
    "regex-game --size 2",
    "rush-hour --size 5 --moves 3",
    "crozzle examples/dictionary.txt --words 4",
    "cards --difficulty easy",
    "card-game --difficulty easy",
    "cnf --difficulty easy",
    "qbf --difficulty easy",
    "aig --difficulty easy",
    "tile --compact",
];

test("an id is the hash of the canonical form that the manual defines", () => {
    const values = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].map((letter) => `3:${letter}=1 `).join("");
    const grid = { rows: [["B|A", "A"]], columns: [".*"], alphabet: "BA" };
    for (const [puzzle, form, ...options] of [
        [
            { type: "rush-hour", board: ["..Bx", "AAB.", "CC.."], max_moves: 7 },
            "9:rush-hour 3 4 5:right 7 7:1,0,2,h 2 7:0,2,2,v 7:2,0,2,h 1 3:0,3 ",
        ],
        [{ type: "regex-crossword", ...grid }, "15:regex-crossword 0 1 1 2:AB 0 2 1:A 3:B|A 0 0 "],
        [
            { type: "regex-game", ...grid, history: ["A"] },
            "10:regex-game 0 1 1 2:AB 0 2 1:A 3:B|A 0 0 1 1:A ",
        ],
        [
            "crozzle\nsize: 3x4\nZOO\nAT\n",
            `7:crozzle 3 4 10 1 -1 26 ${values}2 2:AT 3:ZOO `,
            ...words("--values A-Z=1"),
        ],
        ["cards\n#o/oo\noo/##\n", "5:cards 2 5:#o/oo 5:oo/## "],
        ["card-game\n#o/oo\n", "9:card-game 1 5:#o/oo 0 "],
        ["p cnf 3 3\n-2 1 1 0\n3 0\n1 -2 0\n", "3:cnf 3 -1 2 4:1,-2 1:3 "],
        ["c p show 2 0\np cnf 2 1\n1 2 0\n", "3:cnf 2 1 2 1 3:1,2 "],
        ["p cnf 2 1\na 2 0\ne 1 0\n1 2 0\n", "3:qbf 2 2 -2 1 1 3:1,2 0 "],
        ["aag 9 1 1 1 1\n8\n2 18 1\n19\n18 8 3\n", "3:aig -1 1 2 1 4 6 1 1 7 0 0 1 6 5 2 "],
        [
            "tile\nrim: shared\ninputs: W\nclaim: W\n...\n.<>\n..x\n",
            "4:tile 3 3 5:right -1 0: 1 7:1,1,2,h 1 3:2,2 1 1 6:W,0,in 61680 ",
        ],
    ])
        assert.equal(idOf(puzzle, ...options), hash(form), form);
});

test("the hash is right at every length around its blocks", () => {
    const sides = Array.from({ length: 140 }, (_, i) => "#".repeat(i + 1));
    const puzzles = sides.map((side) => ({ type: "cards", cards: [`${side}/${side}`] }));
    askEach(["analyze"], puzzles).forEach(([{ id }], i) => {
        const card = puzzles[i].cards[0];
        assert.equal(id, hash(`5:cards 1 ${card.length}:${card} `));
    });
});

test("every format of a puzzle has one id", () => {
    const help = run(["--help"]).out.replace(/,\n +/g, ", ");
    const formats = new Set(
        [...help.matchAll(/Formats: (.*)/g)].flatMap((it) => it[1].split(", ")),
    );
    for (const request of [
        ...EVERY_TYPE,
        "rush-hour --moves 3",
        "regex-crossword --hexagon --size 2",
    ]) {
        const puzzle = file(run(["generate", ...words(request)]).out);
        const { id } = ask(["analyze", puzzle]);
        const written = [...formats]
            .map((format) => [format, run(["convert", puzzle, "--format", format])])
            .filter(([, { status, err }]) => status === 0 && !err);
        assert.ok(written.length >= 2, request);
        for (const [format, { out }] of written)
            assert.equal(idOf(out), id, `${request}: ${format}`);
    }
});

test("names and order do not count, and rules do", () => {
    const board = { type: "rush-hour", board: ["..B.", "AAB.", "CC..", "...."] };
    const renamed = { type: "rush-hour", name: "Other", board: ["..Q.", "AAQ.", "BB..", "...."] };
    assert.equal(idOf(board), idOf({ ...renamed, meta: 1, progress: ["Q+2"] }));
    assert.equal(idOf("crozzle\nZOO\nZIP\n"), idOf("zip, zoo\n", "--type", "crozzle"));
    assert.equal(idOf("(a | b) & !a"), idOf("p cnf 2 2\n-1 0\n2 1 0\n"));
    const others = [
        board,
        { ...board, max_moves: 9 },
        { ...board, target: "C" },
        { ...board, board: ["..B.", "AAB.", ".CC.", "...."] },
        "crozzle\nZOO\nZIP\n",
        "crozzle\ngoal: 20\nZOO\nZIP\n",
        "cards\n#o/oo\noo/o#\n",
        "cards\noo/o#\n#o/oo\n",
        "card-game\n#o/oo\noo/o#\n",
    ];
    assert.equal(new Set(others.map((puzzle) => idOf(puzzle))).size, others.length);
});

test("a limit leaves the id", () => {
    const { id, status } = ask(["analyze", "examples/roomy.txt", "--time", "0.3"]);
    assert.equal(status, "unknown");
    assert.match(id, /^[0-9a-f]{32}$/);
});

test("analyze agrees with all the solutions of a formula", () => {
    const made = run(
        words("generate cnf --variables 5 --clauses 18 --answer any --count 60 --json"),
    );
    const puzzles = parseLines(made.out);
    const analyses = askEach(["analyze"], puzzles);
    askEach(["solve", "--all"], puzzles).forEach((results, i) => {
        const all = results.map(({ solution }) => solution).filter(Boolean);
        const [{ solvable, unique, forced }] = analyses[i];
        const shared = all[0]?.map((it, at) => (all.every((one) => one[at] === it) ? it : null));
        assert.deepEqual([solvable, unique, forced], [all.length > 0, all.length === 1, shared]);
    });
});

test("analyze names a losing move of a game, if there is one", () => {
    const puzzles = parseLines(run(words("generate qbf --answer any --count 40 --json")).out);
    const after = (move) =>
        askEach(
            ["solve"],
            puzzles.map((puzzle) => ({ ...puzzle, history: [move] })),
        );
    const [positive, negative] = [after(1), after(-1)];
    askEach(["analyze"], puzzles).forEach(([{ winner, losing_move }], i) => {
        const losing = [1, -1].filter((_, side) => [positive, negative][side][i][0].winner === 2);
        assert.equal(winner, losing.length === 2 ? 2 : 1);
        assert.equal(losing_move, losing.length === 1 ? losing[0] : undefined);
    });
});

test("analyze bounds a Crozzle's best score, whatever its goal", () => {
    const list = file("crozzle\nsize: 4x4\nZOO\nZIP\nPOP\nZEBRAS\n");
    const { score } = ask(["solve", list]);
    for (const [goal, solvable] of [
        [1, true],
        [score + 1, false],
    ]) {
        const result = ask(["analyze", list, "--goal", `${goal}`]);
        assert.deepEqual(
            [
                result.words,
                result.too_long,
                result.lower_bound,
                result.upper_bound,
                result.solvable,
            ],
            [4, ["ZEBRAS"], score, score, solvable],
        );
    }
    const long = ask(["analyze", "examples/words.txt", "--goal", "1500"]);
    assert.ok(long.lower_bound < 1500 && long.upper_bound >= 1500 && !("solvable" in long));
});

test("solutions have each puzzle's id, its grade and an answer that verifies", () => {
    for (const request of EVERY_TYPE) {
        const solutions = file("");
        const { out } = run([
            "generate",
            ...words(request),
            "--count",
            "3",
            "--solutions",
            solutions,
        ]);
        const rows = parseLines(read(solutions));
        assert.deepEqual(
            rows.map(({ id }) => id),
            idsOf(out),
            request,
        );
        assert.equal(run(["verify", file(out), solutions]).status, 0, request);
    }
    for (const [request, grade] of [
        ["rush-hour --difficulty hard --moves 4", "easy"],
        ["rush-hour --difficulty easy --moves 13", "medium"],
        ["regex-crossword --size 3 --difficulty easy", "easy"],
        ["regex-crossword --size 3 --alphabet AB", "easy"],
        ["regex-game --size 2", "easy"],
        ["cnf --variables 100", "hard"],
        ["qbf", "medium"],
        ["cards --size 6x14", "hard"],
        ["crozzle examples/dictionary.txt --words 4", "easy"],
    ]) {
        const solutions = file("");
        run(["generate", ...words(request), "--solutions", solutions]);
        assert.equal(JSON.parse(read(solutions)).grade, grade, request);
    }
});

test("a distinct run is the plain run without its repeats, on any number of threads", () => {
    const plain = run([...FEW, "--count", "200", "--json"]);
    const ids = idsOf(plain.out);
    const repeats = ids.length - new Set(ids).size;
    assert.equal(plain.status, 0);
    assert.match(plain.err, new RegExp(`warning: ${repeats} of the 200 puzzles repeat`));
    const firsts = plain.out.split(/(?<=\n)/).filter((_, i) => ids.indexOf(ids[i]) === i);
    for (const threads of ["1", "3"]) {
        const solutions = file("");
        const options = ["--distinct", "--json", "--threads", threads, "--solutions", solutions];
        const distinct = run([...FEW, "--count", "20", ...options]);
        assert.deepEqual(distinct, { status: 0, out: firsts.slice(0, 20).join(""), err: "" });
        assert.deepEqual(
            parseLines(read(solutions)).map(({ id }) => id),
            idsOf(distinct.out),
        );
    }
    assert.equal(run([...FEW, "--count", "200", "--quiet"]).err, "");
});

test("excluded puzzles are left out, in any format and from several files", () => {
    const first = run([...FEW, "--count", "9", "--distinct"]).out;
    const second = run([...FEW, "--count", "9", "--exclude", file(first), "--json"]).out;
    const excluding = ["--exclude", file(first), "--exclude", file(second)];
    const third = run([...FEW, "--count", "9", ...excluding]).out;
    assert.match(third, /^cnf\n/);
    assert.equal(new Set([first, second, third].flatMap(idsOf)).size, 27);
    const one = run([...FEW, ...excluding]);
    assert.deepEqual([one.status, idsOf(one.out)], [0, idsOf(third).slice(0, 1)]);
    refused([...FEW, "--exclude", file("cnf\np cnf 1 1\nx 0\n", "broken")], /broken:3:1: /);
    refused([...FEW, "--exclude", "absent"], /absent:1:1: cannot open/);
});

test("a set of the same seed may be excluded, however large", () => {
    const request = words("generate cnf --difficulty easy --distinct --count");
    const train = file(run([...request, "3000"]).out);
    const { status, out } = run([...request, "5", "--exclude", train]);
    assert.deepEqual([status, new Set(idsOf(out + read(train))).size], [0, 3005]);
});

test("a supply that runs out keeps what it has, with status 3", () => {
    const tiny = words("generate cnf --variables 2 --clauses 1 --distinct --count 1000000000");
    const { status, out, err } = run(tiny);
    assert.equal(status, 3);
    assert.match(err, /ran out after 4 of 1000000000/);
    assert.equal(new Set(idsOf(out)).size, 4);
    const all = file(out);
    assert.equal(run([...tiny, "--exclude", all, "-o", all]).status, 3);
    assert.equal(read(all), out);
});

function shards(count, args) {
    const parts = Array.from({ length: count }, () => [file(""), file("")]);
    parts.forEach(([part, solutions], i) =>
        run([...args, "--shard", `${i}/${count}`, "-o", part, "--solutions", solutions]),
    );
    return [0, 1].map((side) => parts.map((pair) => pair[side]));
}

test("merge drops the repeats of distinct shards, from puzzles and solutions alike", () => {
    const [parts, solutions] = shards(3, [...FEW, "--count", "24", "--distinct"]);
    const made = new Set(parts.flatMap((part) => idsOf(read(part))));
    const merged = run(["merge", ...parts]);
    assert.ok(made.size < 24);
    assert.equal(merged.status, 3);
    assert.match(merged.err, new RegExp(`${made.size} of 24 distinct puzzles remain`));
    assert.deepEqual(idsOf(merged.out).sort(), [...made].sort());
    const answers = parseLines(run(["merge", ...solutions]).out);
    assert.deepEqual(
        answers.map(({ id }) => id),
        idsOf(merged.out),
    );

    const plenty = words("generate cnf --count 10 --distinct");
    assert.deepEqual(run(["merge", ...shards(3, plenty)[0]]), run(plenty));
    const plain = [...FEW, "--count", "50"];
    assert.deepEqual(run(["merge", ...shards(3, plain)[0]]), run(plain));
});

test("shards that exclude different puzzles are of different jobs", () => {
    const [ours, theirs] = ["a | b", "a | !b"].map(
        (formula) => shards(2, [...FEW, "--count", "4", "--exclude", file(formula)])[0],
    );
    refused(["merge", ours[0], theirs[1]], /another job/);
});

test("a receipt with broken ids is refused", () => {
    const [[part]] = shards(1, [...FEW, "--count", "2", "--distinct"]);
    const receipt = JSON.parse(read(`${part}.receipt`));
    for (const [ids, cause] of [
        [receipt.ids.slice(1), /32 hexadecimal digits/],
        [receipt.ids.slice(32), /no id for this puzzle/],
    ]) {
        fs.writeFileSync(`${part}.receipt`, JSON.stringify({ ...receipt, ids }));
        refused(["merge", part], cause);
    }
});

test("merge needs far less memory than its shards have", { skip: SANITIZED }, () => {
    const request = words("generate cards --size 500x500 --count 60");
    const [parts] = shards(3, request);
    assert.ok(fs.statSync(parts[0]).size > 10e6);
    assert.ok(run(["merge", ...parts, "--memory", "12"]).out === run(request).out);
});

// Every reader, crossed with the ways in which people and their programs save a file. Each must
// give the clean file's result, or the message that its row lists.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { test } from "node:test";
import { GADGETRY, file, jsonLines, refused, run } from "../support/command.js";

const eachLine = (change) => (text) => text.replace(/^.+$/gm, change);
const above = (title) => (text) => `${title}\n${text}`;
const upper = (text) => text.toUpperCase();
const windows = (text) => text.replaceAll("\n", "\r\n");
const utf16 = (text) => Buffer.from(text, "utf16le");
const cells = (change, separator = ",") =>
    eachLine((line) => change(line.split(",")).join(separator));

// A variation with a `needs` is only for the readers that have that trait.
const VARIATIONS = [
    ["a byte order mark", (text) => "\uFEFF" + text],
    ["CRLF", windows],
    ["CR", (text) => text.replaceAll("\n", "\r")],
    ["UTF-16", (text) => utf16("\uFEFF" + windows(text))],
    ["UTF-16, big-endian and unmarked", (text) => utf16(text).swap16()],
    ["Latin-1", (text) => Buffer.from(`# Déjà vu\n${text.replaceAll("␣", "\\u0020")}`, "latin1")],
    ["no final newline", (text) => text.trimEnd()],
    ["blank lines around", (text) => `\n \n${text}\n\t\n\n`],
    ["blank lines between", (text) => text.replaceAll("\n", "\n\n")],
    ["trailing spaces", eachLine("$&  ")],
    ["trailing tabs", eachLine("$&\t")],
    ["indentation", eachLine("    $&")],
    ["indentation by a tab", eachLine("\t$&")],
    ["no-break spaces", (text) => text.replaceAll(" ", "\u00A0"), "spaces"],
    ["a Markdown fence", (text) => "```\n" + text + "```\n"],
    ["a block of comments", above("#\n# The Sunday paper\n#")],
    ["a comment below", (text) => `${text}# That is all.\n`],
    ["a title", above("From the Sunday paper\n")],
    ["a title of one word", above("Sunday")],
    ["a title with a number", above("Puzzle 2")],
    ["a title with a colon", above("Sunday: the hard one")],
    ["a title with a date", above("Saved on 12/01/2025, by A. N. Other")],
    ["a title in brackets", above("[Sunday paper]")],
    ["an underlined title", above("The Sunday paper\n================")],
    ["a title over dashes", above("The Sunday paper\n----------------")],
    ["upper case", upper, "caseless"],
    ["lower case", (text) => text.toLowerCase(), "caseless"],
    ["keys in upper case", (text) => text.replace(/^[a-z][-\w ]*(:| =|$)/gm, upper), "keys"],
    ["members in upper case", (text) => text.replace(/"\w+":/g, upper), "json"],
    ["laid out", eachLine((line) => JSON.stringify(JSON.parse(line), null, 2)), "json"],
    ["semicolons", cells((row) => row, ";"), "csv"],
    ["tabs", cells((row) => row, "\t"), "csv"],
    ["spaces after commas", cells((row) => row, ", "), "csv"],
    ["quoted fields", cells((row) => row.map((cell) => `"${cell}"`)), "csv"],
    ["empty columns", cells((row) => [...row, "", ""]), "csv"],
    ["empty rows", (text) => `${text},,,\n,,,\n`, "csv"],
    ["Excel's separator line", (text) => "sep=;\n" + text.replaceAll(",", ";"), "csv"],
    ["reordered columns", cells((row) => row.reverse()), "columns"],
    ["a column of notes", cells((row) => ['"1, 2, or 3"', ...row]), "columns"],
];

const json = (...values) => jsonLines(values);
const output = (...args) => run(args).out;

const SQUARE = "regex-crossword\nrows:\n/A[Bé]x/\n/C ./\ncolumns:\n/AC/\n/é./\n/.*/\n";
const HEXAGON = { rows: ["AB", "CDE", "FG"], left: ["AC", "BDF", "EG"], up: ["FC", "GDA", "EB"] };
const BOARD = ["..BC", "AABC", "....", "DD.."];
const CARDS = ["#o/oo", "o#/oo", "##/o#", "oo/#o"];
const WORDS = ["MOVIE", "ACTIVE", "OAT", "EVE"];
const lines = (...rows) => rows.join("\n") + "\n";

const square = file(SQUARE);
const hexagon = file({
    type: "regex-crossword",
    rows: HEXAGON.rows,
    down_left: HEXAGON.left,
    up_left: HEXAGON.up,
});
const board = file(lines(...BOARD));
const cards = file(lines("cards", ...CARDS));
const cardGame = file(lines("card-game", ...CARDS));
const regexGame = "examples/regex-game.txt";
const words = file(lines(...WORDS));
const dimacs = file("p cnf 3 2\n1 -2 0\n2 3 0\n");
const typed = file("(a or b) and not c\n");

// The arguments, with {} for the file.
const PUZZLE = ["convert", "{}"];
const verify = (puzzle) => ["verify", puzzle, "{}"];
const embed = (solution) => ["embed", "{}", file(solution)];
const hint = (puzzle) => ["hint", puzzle, "{}"];

const READERS = [
    ["a crossword", PUZZLE, SQUARE, "keys"],
    ["a hexagon", PUZZLE, output("convert", hexagon, "--format=text"), "keys spaces"],
    ["crosswords in JSON", PUZZLE, output("convert", square, hexagon), "json"],
    ["Trux's rectangle", PUZZLE, output("convert", square, "--format=trux"), "keys"],
    ["Trux's hexagon", PUZZLE, output("convert", hexagon, "--format=trux"), "keys spaces"],
    ["the site's JSON", PUZZLE, output("convert", hexagon, "--format=site"), "json"],
    ["Jimbly's JSON", PUZZLE, json({ x: HEXAGON.up, y: HEXAGON.rows, z: HEXAGON.left }), "json"],
    ["a saved regex game", PUZZLE, fs.readFileSync(regexGame, "utf8") + "history: ABC\n", "keys"],
    ["a bare board", PUZZLE, lines(...BOARD), ""],
    ["a board in cells", PUZZLE, lines(...BOARD.map((row) => [...row].join())), "csv"],
    ["a spaced board", PUZZLE, lines(...BOARD.map((row) => [...row].join(" "))), "spaces"],
    ["a board", PUZZLE, lines("rush-hour", "target: D", "exit: left", ...BOARD), "keys spaces"],
    [
        "a list of cars",
        PUZZLE,
        lines("rush-hour", "size: 4x4", "car: A 2 1 2 h", "car: B 1 3 2 v", "wall: 4 1"),
        "keys spaces",
    ],
    ["arrows", PUZZLE, lines("..^.", "TTv.", "<->."), ""],
    [
        "a saved board",
        PUZZLE,
        json({ type: "rush-hour", board: BOARD, max_moves: 9, progress: ["B+2"] }),
        "json",
    ],
    ["Fogleman's rows", PUZZLE, lines("03 ooBCAABCooooDDoo 20", "02 ooBoAABooooooooo 7"), "spaces"],
    ["Princeton's jams", PUZZLE, output("convert", board, board, "--format=princeton"), "spaces"],
    ["ITB's board", PUZZLE, output("convert", board, "--format=itb"), "spaces"],
    [
        "Amsterdam's table",
        [...PUZZLE, "--size=4"],
        lines("car,orientation,col,row,length", "X,H,1,2,2", "B,V,3,1,2"),
        "csv columns keys",
    ],
    ["a word list", PUZZLE, lines(...WORDS), "caseless"],
    ["words in cells", PUZZLE, lines("MOVIE,ACTIVE", "OAT,EVE"), "csv caseless"],
    ["a Crozzle", PUZZLE, lines("crozzle", "size: 6x7", "goal: 30", ...WORDS), "caseless spaces"],
    ["a Crozzle in JSON", PUZZLE, json({ type: "crozzle", words: WORDS, goal: 30 }), "json"],
    [
        "a dictionary",
        ["generate", "crozzle", "{}", "--words=3", "--size=6x6"],
        lines(...WORDS),
        "caseless",
    ],
    ["bare cards", PUZZLE, lines(...CARDS), "caseless"],
    ["cards in cells", PUZZLE, lines(CARDS.slice(0, 2), CARDS.slice(2)), "csv"],
    [
        "a saved card game",
        PUZZLE,
        lines("card-game", "history: keep flip", ...CARDS),
        "caseless spaces",
    ],
    ["cards in JSON", PUZZLE, json({ type: "card-game", cards: CARDS, history: ["flip"] }), "json"],
    ["DIMACS", PUZZLE, "c A comment\np cnf 3 2\n1 -2 0\n2 3 0\n", "caseless spaces"],
    ["QDIMACS", PUZZLE, "p cnf 2 2\na 1 0\ne 2 0\n1 -2 0\n-1 2 0\n", "caseless spaces"],
    ["a typed formula", ["count", "{}"], "(a or b) and\nnot c\n", "caseless spaces"],
    ["a typed game", ["solve", "{}"], "forall x exists y\n(x | y) & (!x | !y)\n", "spaces"],
    ["a QBF in JSON", PUZZLE, json({ type: "qbf", prefix: [["a", 1]], clauses: [[1, 2]] }), "json"],

    ["an origin, in JSON", embed("1 2 3"), output("reduce", dimacs, "--to=cards", "--json"), ""],
    [
        "an origin, in text",
        embed("1 2 3"),
        output("reduce", dimacs, "--to=regex-crossword"),
        "keys",
    ],
    [
        "an origin, in DIMACS",
        embed(output("solve", cards)),
        output("reduce", cards, "--to=cnf"),
        "",
    ],

    ...Object.entries({ square, hexagon, board, words, cards, dimacs, typed }).flatMap(
        ([name, puzzle]) => [
            [`the answer to ${name}`, verify(puzzle), output("solve", puzzle), "spaces"],
            [`the result for ${name}`, verify(puzzle), output("solve", puzzle, "--json"), "json"],
        ],
    ),
    ["a typed grid", verify(square), "Aéx\nC y\n", ""],
    ["a grid in cells", verify(hexagon), "A,B\nC,D,E\nF,G\n", "csv"],
    ["a grid as an array", verify(square), json(["Aéx", "C y"]), ""],
    ["a partial grid", hint(hexagon), "A.\n.D.\n..\n", ""],
    ["a partial grid in JSON", hint(square), json([["A", null, null], "C y"]), ""],
    ["moves", verify(board), "B+2, C+2\nA+2\n", "spaces csv"],
    ["some moves", hint(board), "B+2\n", ""],
    ["a table of moves", verify(board), "car,move\nB,2\nC,2\nA,2\n", "csv columns keys"],
    ["a Crozzle grid", verify(words), "MOVIE\n.A..V\n.T..E\n", "caseless"],
    ["a Crozzle grid with spaces", verify(words), "MOVIE\n A  V\n T  E\n", "caseless spaces"],
    ["a Crozzle grid in cells", verify(words), "M,O,V,I,E\n,A,,,V\n,T,,,E\n", "csv"],
    ["placements", verify(words), "MOVIE 1 1 across\nOAT 1 2 down\n", "caseless spaces"],
    [
        "a table of placements",
        verify(words),
        "word,row,column,direction\nMOVIE,1,1,across\nOAT,1,2,down\n",
        "csv columns caseless",
    ],
    [
        "--from",
        ["solve", words, "--threads=1", "--goal=50", "--from", "{}"],
        "MOVIE\n.A...\n.T...\n",
        "",
    ],
    ["keep and flip", verify(cards), "keep,keep\nflip,keep\n", "caseless csv"],
    ["some cards", hint(cards), "keep ? ? ?\n", "caseless spaces"],
    ["literals", verify(dimacs), "1 2 -3 0\n", "spaces"],
    [
        "a solver's lines",
        verify(dimacs),
        "c Done\ns SATISFIABLE\nv 1 2\nv -3 0\n",
        "caseless spaces",
    ],
    ["named values", verify(typed), "a = true\nb = false\nc = false\n", "spaces"],
    ["values in cells", verify(typed), "a,true\nb,false\nc,false\n", "csv"],
    [
        "a card strategy",
        verify(cardGame),
        output("solve", cardGame, "--strategy"),
        "caseless spaces",
    ],
    ["a winner", verify(cardGame), output("solve", cardGame), ""],
    ["a regex strategy", verify(regexGame), output("solve", regexGame, "--strategy"), ""],
    [
        "a strategy in JSON",
        verify(cardGame),
        output("solve", cardGame, "--strategy", "--json"),
        "json",
    ],
    ["a game's moves", hint(cardGame), "keep\nflip\n", "caseless"],
    ["a regex game's moves", hint(regexGame), "ABC\nAC\n", ""],
];

// What is really ambiguous, or no longer that format: the readers, the variations, and the message.
const MESSAGES = [
    [/site|Jimbly|strategy/, /members/, /the member "(type|solution)" is missing/],
    [/./, /members/, /the member "(TYPE|SOLUTION)" must be spelled/],
    [/a game's moves|regex game's moves/, /^a title(?! over)/, /:1:1: this move is illegal/],
    [/word list|words in cells/, /one word/, /:1:1: warning: "Sunday" is taken as a word/],
    [/dictionary/, /one word/, /SUNDAY/],
    [/Crozzle grid|--from/, /one word/, /row 1, column 1: SUNDAY, across, is not in the list/],
    [/typed (formula|game)/, /one word/, /:2:1: expected an operator/],
    [/^placements/, /with a number/, /:1:1: expected a placement/],
    [
        /answer to (board|cards|dimacs|typed)|moves$|flip|some cards|literals|lines|values/,
        /one word/,
        /:1:1: .*"Sunday"/,
    ],
];

const isFor = (reader, variation) => (row) =>
    reader !== "a table of moves" && row[0].test(reader) && row[1].test(variation);

// The output of the command on each text. Starting a process from here costs more than the command
// does, so one shell starts them all, or one `convert` takes them all.
function outputs(args, texts) {
    const words = (...paths) => args.flatMap((word) => (word === "{}" ? paths : word));
    const paths = texts.map((text) => file(text));
    if (args[0] === "convert") return run(words(...paths)).out;
    const commands = paths.map((path) => `"$0" '${words(path).join("' '")}' || echo failed`);
    return spawnSync("sh", ["-c", commands.join("\n"), GADGETRY], { encoding: "utf8" }).stdout;
}

for (const [reader, args, text, traits] of READERS)
    test(reader, () => {
        const attempt = (saved) => run(args.map((word) => (word === "{}" ? file(saved) : word)));
        const clean = attempt(text);
        assert.equal(clean.status, 0, clean.err + clean.out);
        const alike = new Map();
        for (const [variation, change, needs] of VARIATIONS) {
            if (needs && !traits.split(" ").includes(needs)) continue;
            const message = MESSAGES.find(isFor(reader, variation))?.[2];
            const done = message && attempt(change(text));
            if (done) assert.match(done.err + done.out, message, `${variation}: ${done.err}`);
            else alike.set(variation, change(text));
        }
        if (outputs(args, [...alike.values()]) === clean.out.repeat(alike.size)) return;
        for (const [variation, saved] of alike) {
            const { status, out, err } = attempt(saved);
            assert.deepEqual([status, out], [0, clean.out], `${variation}: ${err}${out}`);
        }
        assert.fail("the results differ only when the files are read together");
    });

const named = (...names) => names.map((name) => VARIATIONS.find(([other]) => other === name));
const ENCODINGS = named("a byte order mark", "CRLF", "CR", "UTF-16");
const SPACING = named("no final newline", "trailing spaces", "trailing tabs", "indentation");

test("lines piped to play", () => {
    const games = [
        [[board], "B+2\nundo\nC+2 \nquit\nA+2\n"],
        [[square], "row 1 Aéx\n"],
        [[words], "MOVIE 1 1 across\nOAT 1 2 down\n"],
        [[cardGame, "--as=both"], "keep\nflip\n"],
        [[typed], "a=true\nc=false\n"],
    ];
    for (const [args, text] of games) {
        const clean = run(["play", ...args], text);
        assert.doesNotMatch(clean.out, /Not possible/);
        for (const [variation, change] of [...ENCODINGS, ...SPACING])
            assert.deepEqual(run(["play", ...args], change(text)), clean, variation);
    }
    refused(["play", board], /^-:1:1: the line is not text/, utf16("B+2\n"));
});

test("shards and their receipts", () => {
    const job = ["generate", "cards", "--count=3"];
    const shards = [0, 1].map((index) => file("", `shard${index}`));
    shards.forEach((shard, index) => run([...job, `--shard=${index}/2`, "-o", shard]));
    const merged = (where, change) => {
        const text = fs.readFileSync(where, "utf8");
        fs.writeFileSync(where, change(text));
        const done = run(["merge", ...shards]);
        fs.writeFileSync(where, text);
        return done.out + done.err;
    };
    const whole = output(...job);
    for (const [variation, change] of ENCODINGS)
        assert.equal(merged(shards[1], change), whole, variation);
    for (const [variation, change] of [...ENCODINGS, ...SPACING, ...named("laid out")])
        assert.equal(merged(`${shards[1]}.receipt`, change), whole, variation);
    for (const [variation, change] of [...SPACING, ...named("a title")])
        assert.match(merged(shards[1], change), /shard 1 (is cut short|has been added)/, variation);
});

test("what could be data is not passed over in silence", () => {
    const warned = [
        ["goal: 30\ntype: crozzle\nCAT\n", /:1:1: warning: "goal: 30" is taken as a title/],
        [lines("taget: D", ...BOARD), /:1:1: warning: "taget: D" is taken as a title/],
        [lines("progres: flip", ...CARDS), /:1:1: warning: "progres: flip" is taken as a title/],
        [lines("A day at sea", ...WORDS), /:1:1: warning: "A day at sea" is taken as a title/],
        [lines("word", ...WORDS), /:1:1: warning: "word" is taken as a word/],
    ];
    for (const [text, warning] of warned) assert.match(run(["convert", "-"], text).err, warning);
    refused(["convert", "-"], /^-:1:5: this cell is left blank/, "A,A,,\n,,B,B\n");
    refused(["convert", "-"], /^-:2:1: row 2 has 4 cells/, "..BB .\nAA..\n....\n");
    refused(["convert", "-"], /^-:1:1: a Crozzle's settings are/, "Gaol: 30 points\nCAT\n");
    for (const rest of ["CAT\nDOG\n", "\nCat\n\nDog\n", "\nlos angeles\nrome\n"])
        assert.equal(
            JSON.parse(run(["convert", "-"], `New York\n${rest}`).out).words[0],
            "NEWYORK",
        );
});

test("a grid's cells may be what elsewhere parts fields or starts JSON", () => {
    const grids = [["A,B", "C,D"], ["A,,", ",,B"], ["Abc", "==="], ["hello", "[1,2]"], ['["a"]']];
    for (const rows of grids) {
        const clues = rows.map((row) => row.replace(/[[\]]/g, "\\$&"));
        const puzzle = file({
            type: "regex-crossword",
            rows: clues,
            columns: "",
            width: rows[0].length,
        });
        const typedOut = rows.length > 1 ? [lines(...rows)] : [];
        for (const text of [...typedOut, output("solve", puzzle)])
            assert.equal(run(["verify", puzzle, "-"], text).out, "valid\n", text);
    }
    const signs = file({ type: "regex-crossword", rows: ['A,"', "xyz"], columns: "", width: 3 });
    assert.equal(run(["verify", signs, "-"], 'A,",",""""\nx,y,z\n').out, "valid\n");
    const table = 'note,move,car\n"first, then",2,B\n,2,C\n"a ""last"", long one",2,A\n';
    assert.equal(run(["verify", board, "-"], table).status, 0);
});

// Each target's first inputs. Most are made by the built command, so they follow the formats as
// those change.
import fs from "node:fs";
import path from "node:path";
import { file, run, scratch } from "../support/command.js";

const example = (name) => fs.readFileSync(`examples/${name}`, "utf8");
const parts = (...texts) => texts.join("\n====\n");
const json = JSON.stringify;

// What a command prints. Texts stand for files that hold them.
function output(command, ...texts) {
    const done = run([...command.split(" "), ...texts.map((text) => file(text)), "--threads=1"]);
    if (done.status !== 0) throw new Error(`${command}: ${done.out}${done.err}`);
    return done.out;
}

const inFormats = (puzzle, formats) => [
    puzzle,
    ...formats.split(" ").map((format) => output(`convert --format=${format}`, puzzle)),
];

const labels = 'name: "A name "\nmeta: {"by":["me",1.5]}\nversion: 1\n';
const square = example("square.txt");
const hexagon = json({
    type: "regex-crossword",
    rows: ["AB", "CDE", "FG"],
    down_left: ["AC", "BDF", "EG"],
    up_left: ["FC", "GDA", "EB"],
});
const regexGame = example("regex-game.txt") + "history: ABC\n";
const board = "rush-hour\n..Z.\nAAZ.\n....\n.BB.\n";
const carList =
    "rush-hour\nsize: 4x5\ntarget: red\ncar: red 2 1 2 h\ncar: van 1 3 2 v\nwall: 4 1\n";
const words = "crozzle\nsize: 4x5\ngoal: 30\nCAT, TOE, COT, ACE\n";
const cards = "cards\n#o/oo\no#/##\n#o/oo\n";
const cardGame = example("card-game.txt") + "history: keep\n";
const clauses = "p cnf 2 2\n1 2 0\n-1 0\n";
const formula = example("formula.txt");
const quantified = "c note\np cnf 2 2\na 1 0\ne 2 0\n1 -2 0\n-1 2 0\n";
const circuit =
    "aag 5 1 2 1 2 1 1\n2\n4 8 4\n6 11 1\n6\n10\n1\n10 8 7\n8 4 2\ni0 key\nl0 n[0]\nl1 n[1]\n";
const lock = example("circuits/lock.aag");
const tile = example("teaching/crossing.txt");
const games = [regexGame, cardGame, quantified, example("quantified.txt")];
const puzzles = [square, hexagon, board, carList, words, cards, clauses, formula, lock, tile];

// Each is a puzzle, or a solution, or in no known format.
function reportSeeds() {
    const folder = "tests/fixtures/reports";
    return fs
        .readdirSync(folder)
        .filter((name) => name.includes("-a."))
        .map((name) => fs.readFileSync(path.join(folder, name)));
}

function textSeeds() {
    const wide = Buffer.from(`\ufeff${board}`, "utf16le");
    return [
        ...puzzles,
        ...games,
        wide,
        Buffer.from(wide).swap16(),
        Buffer.from([..."\ufeffa|b"].flatMap((c) => [c.charCodeAt(0), c.charCodeAt(0) >> 8, 0, 0])),
        Buffer.from("Café\r\nÉclair\r\n\x1a", "latin1"),
        `A title line\n\`\`\`\n${cards}\`\`\`\n${cards}`,
        `[${hexagon},\n${hexagon}]`,
        `{"type":"cnf",\n${hexagon}\n`,
        "..Z.AAZ.....x...\n02 ..Z.AAZ......... 5\n",
        "..Z.\nAAZ.\n....\n\n.AA\n...\n",
        "#o/oo o#/##\n",
        String.raw`{"a":[-0, 12.5e-3, 1E+2, true, false, null, {}], "\u00e9":"\ud83d\ude00\/\b\u0000"}`,
    ];
}

const regexSeeds = () => [
    parts("(a|b)+?\\1[^c-e\\d]{1,3}", "abbz"),
    parts("^(?<x>.)(?=\\w)(?!b)\\k<x>(?<=a)(?<!\\s)\\b$", "aa"),
    parts("\\x41\\u0042\\cJ\\0\\101[\\b\\-]\\B.*", "AB\n\0A-"),
    parts("(?:😀|..){2,}é?\\W\\S\\D", "😀😀é"),
    parts("((a*)*|b{0})*\\2{,}]", "aaa"),
];

const crosswordSeeds = () => [
    ...inFormats(square, "json site"),
    ...inFormats(hexagon, "text site trux"),
    ...inFormats(
        hexagon.replace("down_left", "up_right").replace("up_left", "down_right"),
        "jimbly",
    ),
    ...inFormats(regexGame, "json"),
    ...inFormats(
        json({ type: "regex-crossword", rows: ["A.", "B'"], columns: ["AB", ""] }),
        "trux",
    ),
    `regex-crossword\n${labels}size: 2x3\nalphabet: "ab "\nevery row: /a\\/*./\nevery column: //\n`,
    example("no-size.json"),
    json({ type: "regex-crossword", rows: ["A."], columns: ["", "B"], solution_map: [1, 0] }),
    `{"puzzles":[${output("convert --format=site", square)}]}`,
];

const rushSeeds = () => [
    ...inFormats(board, "json fogleman princeton amsterdam itb"),
    ...inFormats(carList, "json"),
    `rush-hour\n${labels}max-moves: 3\nexit: top\ntarget: B\nprogress: C+1\nC C . x\n. B . .\n. B . .\n`,
    "..^.<>\nTT|...\n..v<->\n",
    json({ type: "rush-hour", board: "..Z.AAZ.....x..." }),
    example("traffic.txt"),
];

const crozzleSeeds = () => [
    ...inFormats(words, "json"),
    ...inFormats(
        `crozzle\n${labels}points: 5\nvalues: A-F=1,Ñ=20\ngroups: 2\naño; ice-cap\tO'Neil\n`,
        "json",
    ),
    "one two three a two # a comment",
];

const formulaSeeds = () => [
    ...inFormats(formula, "json dimacs"),
    ...inFormats(`qbf\n${labels}history: 1\n${example("quantified.txt")}`, "json qdimacs"),
    ...inFormats(`qbf\n${quantified}`, "json"),
    ...inFormats(clauses + "%\n0\n", "json text"),
    ...inFormats(cards, "json"),
    ...inFormats(cardGame, "json"),
    "[a' -> ~b] <-> (c nand 1) \\lor \\neg d /\\ e v ⊥ // a comment\n",
    "qbf\nforall x, y. exists z: z == (x ⊕ y)\n",
];

const circuitSeeds = () => [
    ...inFormats(circuit, "json text"),
    ...inFormats(`aig\n${labels}cycles: 4\nprogress: 001\n${lock}`, "json aag"),
    "aig 4 1 1 0 2 1\n8 4\n9\n\x02\x02\x02\x00i0 key\nc\n\x00any bytes",
];

const tileSeeds = () => [
    ...inFormats(tile, "json"),
    ...inFormats(output("generate tile --tile=GOAL --compact"), "json"),
    `tile\n${labels}input: west, S+1\nrim: own\nclaim: "W |\\n !s"\nprogress: 0-1\n#####\n<>.TT\n#####\n`,
];

const solutionSeeds = () => [
    ...puzzles.flatMap((puzzle) =>
        ["solve", "solve --json"].map((command) => parts(puzzle, output(command, puzzle))),
    ),
    ...games.flatMap((game) =>
        ["solve", "solve --strategy", "solve --strategy --json"].map((command) =>
            parts(game, output(command, game)),
        ),
    ),
    parts(square, "C·T\n_ \\u0052 ␣\n..."),
    parts(square, '[["C",null,"T"],[null,null,null],"TEN"]'),
    parts(board, "car,move\nZ,2\nA,2"),
    parts(words, "CAT 1 1 across\nTOE 1 3 down"),
    parts(words, json([{ word: "CAT", row: 0, column: 0, direction: "down" }])),
    parts(cards, "keep ? flip"),
    parts(clauses, "s SATISFIABLE\nv -1 2 0"),
    parts(
        "rush-hour\nAA.x\nBB.x\n",
        'closed-set\nversion: 1\ncars: A "B"\n0 0\n1 0\n0 1\n1, 1\n-0 0',
    ),
    parts(cardGame, "flip keep"),
    parts(circuit, "c a witness\n1\nb0\nx1\n1\nx\n.\n"),
    parts(clauses, '{"index":1,"status":"unknown"}\n{"index":0,"solution":[-1,2]}'),
];

const playSeeds = () => [
    parts(square, "help\nrow 1 CAT\n2 2 R\ncolumn 3 TEN\nclear row 1\nhint\nundo\nredo"),
    parts(hexagon, "row 1 AB\ndown-left 2 BDF\nsolve\nrestart"),
    parts(board + "progress: B-1\n", "Z+2\nA right 2\nundo\nhint"),
    parts(words, "CAT 1 1 across\nTOE 1 3 down\nremove CAT\nshow"),
    parts(cards, "flip 2\nclear 2\nkeep\nhint"),
    parts(formula, "a=true\n-2\n!c\nclear a\nhint"),
    parts(regexGame, 'AB\n""\n\nsolve\nundo'),
    parts(example("card-game.txt"), "keep\nflip\nhint\nundo\nredo"),
    parts(quantified, "1\ntrue\n-2\nsolve"),
    parts(circuit, "start=11\n1\nhint\nundo\nundo\nsolve"),
    parts(tile, "A-1\nhint\nB up\nD-1\nundo\nsolve"),
    parts(output("generate rush-hour --tile=WIRE"), "1+1\n2-1"),
];

function originSeeds() {
    const unit = "p cnf 1 1\n1 0\n";
    const tinyGame = json({ type: "regex-game", rows: ["0|1"], columns: ["1"], alphabet: "01" });
    return [
        [clauses, "regex-crossword"],
        [formula, "cards"],
        [unit, "rush-hour"],
        ["qbf\nexists a. a", "rush-hour"],
        [formula, "rush-hour --compact --circuit"],
        ["aag 1 0 1 1 0\n2 3\n2\n", "rush-hour --compact"],
        [unit, "crozzle"],
        [quantified, "regex-game"],
        [quantified, "card-game"],
        [tinyGame, "regex-game --uniform"],
        [tinyGame, "regex-game --two-symbols"],
        ["qbf\nexists a. a", "regex-game --one-regex"],
        [unit, "regex-crossword --one-regex"],
        [tinyGame, "qbf"],
        [cardGame, "qbf"],
        [cardGame, "qbf --plain"],
        [tinyGame, "qbf --plain"],
        [cards, "cnf --plain"],
        [
            json({ type: "regex-crossword", rows: ["A|B"], columns: ["B"], alphabet: "AB" }),
            "cnf --plain",
        ],
        ["rush-hour\nmax-moves: 1\nAA.\n", "cnf --plain"],
        [cards, "regex-crossword --json"],
        [json({ type: "regex-crossword", rows: ["A|B"], columns: ["[BC]"] }), "cnf"],
        ["rush-hour\nmax-moves: 1\nAA.\n", "cnf"],
        ["crozzle\nsize: 2x2\ngoal: 10\nAT\n", "cnf --json"],
    ].flatMap(([source, target]) => {
        const reduced = output(`reduce --to ${target}`, source);
        const isGame = /qbf|game/.test(source) || source === quantified;
        const solution = output(isGame ? "solve --strategy" : "solve", source);
        return [parts(reduced, solution), parts(reduced, output("embed", reduced, solution))];
    });
}

function optionSeeds() {
    const line = (words, ...files) => parts(words.replaceAll(" ", "\n"), ...files);
    return [
        line("solve a.json --max-size=3x4 --alphabet=01 --unique --json", example("no-size.json")),
        line("solve a.cnf --via=cards --color=always --time=1e-1 --memory=9", clauses),
        line("count a b --limit=5 --index=0 --shard=1/2 --output=x --quiet", clauses, cards),
        line("convert a --size=5 --points=3 --values=A-F=2,Z=64 --groups=2 --goal=9", words),
        line("convert Rushhour4x4.csv --max-moves=3", "car,orientation,col,row,length\nX,H,1,2,2"),
        line("reduce a.qdimacs --to=regex-game --uniform --explain --format=json", quantified),
        line("render a --solved --sheet --any --type=rush-hour", board + board),
        line("play a --as=spoil --picture --json", cardGame),
        line("generate regex-crossword --size=2 --message=HI --difficulty=easy --seed=7"),
        line("generate rush-hour --size=4 --moves=2 --walls=1 --count=2 --solutions=x"),
        line("generate regex-crossword --size=2 --hide=A --theme-words=oak,élm"),
        line("generate rush-hour --deck --toy --count=2 --max-moves=2"),
        line("hint a --walkthrough", hexagon),
        line("render a --paper=letter --title=<T> --format=pdf --solved", board),
        line("compare a b", quantified, "card-game\no/x"),
        line("generate rush-hour --tile=END"),
        line("generate tile --compact --seed=2"),
        line("compare a b", quantified, cardGame),
        line(
            "compare a b --json",
            cards + cards,
            `${json({ type: "cnf", clauses: [[]] })}\n${hexagon}`,
        ),
        line("solve a --unique --proof=p --stats", clauses),
        line("solve a --proof=p", board),
        line("solve a --competition", quantified),
        line("render a --strategy", cardGame),
        line("generate card-game --size=3x4 --format=text"),
        line("generate qbf --variables=3 --clauses=4 --answer=no"),
        line("generate crozzle list --words=3", "", words),
        line("census --size=4x3 --walls=1"),
    ];
}

function savedSeeds() {
    const shards = (command) =>
        [0, 1].flatMap((index) => {
            const where = path.join(scratch, `shard${index}`);
            output(`${command} --shard=${index}/2 -o ${where}`);
            return [where, `${where}.receipt`].map((name) => fs.readFileSync(name, "utf8"));
        });
    const merges = [shards("census --size=4x3"), shards("generate cnf --count=3 --variables=3")];
    const heading = "# gadgetry census checkpoint 1: size 4x3, walls 0, shard 0/1\n";
    const checkpoint = `${heading}${output("census --size=4x3")}# done 2 $\n# done 3 $\n01 cut`;
    return [
        ...merges.map((files) => parts(...files)),
        ...merges.map((files) => parts(...files).replace(/"digest":"\w+"/g, () => '"digest":"$"')),
        checkpoint,
        `\ufeff${checkpoint.replaceAll("\n", "\r\n")}`,
    ];
}

export const SEEDS = {
    text: () => [...textSeeds(), ...reportSeeds()],
    regex: regexSeeds,
    crossword: crosswordSeeds,
    rush: rushSeeds,
    crozzle: crozzleSeeds,
    formula: formulaSeeds,
    circuit: circuitSeeds,
    tile: tileSeeds,
    solution: solutionSeeds,
    play: playSeeds,
    origin: originSeeds,
    options: optionSeeds,
    saved: savedSeeds,
    arguments: () =>
        [
            "-o count solve a --unique",
            "generate regex-crossword --message -h --size=3 -ox",
            "--time 1 solve - -- --json -o",
            "help solve --version --uni 3 -hx --json=1 --seed",
        ].map((line) => line.replaceAll(" ", "\n")),
};

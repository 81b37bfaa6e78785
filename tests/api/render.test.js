// Pictures, read back from their SVG.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { ask, file, GADGETRY, jsonLines, refused, run, scratch } from "../support/command.js";
import { times } from "../support/random.js";
import { movesFrom, rush } from "../oracles/rush.js";
import { anchorOf, cornersOf, descendants, has, headingOf, overlap } from "../support/svg.js";
import { parseSvg, render, select, texts } from "../support/svg.js";

const CELL = 40;
const example = (name) => `examples/${name}.txt`;
const asJson = (where) => JSON.parse(run(["convert", where]).out);
const reduced = (source, ...how) => file(run(["reduce", source, "--to", ...how]).out);
const cellAt = (x, y) => [Math.floor(y / CELL), Math.floor(x / CELL)];
const blankRows = (height, width) => times(height, () => Array(width).fill("."));
const joined = (rows) => rows.map((row) => row.join(""));

function assertLegible(svg) {
    const [left, top, width, height] = svg.viewBox.split(" ").map(Number);
    const inView = ([x, y]) => x >= left && y >= top && x <= left + width && y <= top + height;
    const words = select(svg, "text").map((text) => [text.text, cornersOf(text)]);
    words.forEach(([text, box], i) => {
        assert.ok(box.every(inView), `${text} is cut off`);
        for (const [other, otherBox] of words.slice(0, i))
            assert.ok(!overlap(box, otherBox), `${text} overlaps ${other}`);
    });
    for (const { x, y, width, height } of select(svg, "rect"))
        assert.ok(inView([x, y]) && inView([x + width, y + height]));
}

test("every type, empty and solved, is well formed, with no word cut off or on another", () => {
    const names = "square hexagon regex-game traffic cards card-game formula quantified";
    for (const name of names.split(" ")) {
        const [empty, solved] = [[], ["--solved"]].map((how) => render([example(name), ...how]));
        [empty, solved].forEach(assertLegible);
        assert.notDeepEqual(
            descendants(solved).map((element) => [element.class, element.text]),
            descendants(empty).map((element) => [element.class, element.text]),
        );
    }
    assertLegible(render([example("words")]));
    assertLegible(render([example("words"), example("words-grid")]));
    assertLegible(render([example("traffic"), "--solved", "--sheet"]));
});

test("a grid has its letters in its cells", () => {
    const rows = blankRows(3, 3);
    for (const letter of select(render([example("square"), "--solved"]), ".letter")) {
        const [row, column] = cellAt(...anchorOf(letter));
        rows[row][column] = letter.text;
    }
    assert.deepEqual(joined(rows), ask(["solve", example("square")]).solution);
    assert.deepEqual(texts(render([example("square")]), ".letter"), []);
    assert.deepEqual(texts(render([example("square"), file("C..\n...\n..N\n")]), ".letter"), [
        "C",
        "N",
    ]);
});

test("each clue lies along its line, the right way up, and an arrow says how a hexagon's is read", () => {
    const rows = ["AB", "CDE", "FG"];
    const puzzles = [
        { rows: ["ABC", "DEF"], columns: ["AD", "BE", "CF"] },
        { rows, down_left: ["AC", "BDF", "EG"], up_left: ["FC", "GDA", "EB"] },
        { rows, up_right: ["CA", "FDB", "GE"], down_right: ["CF", "ADG", "BE"] },
    ];
    for (const puzzle of puzzles) {
        const svg = render([file({ type: "regex-crossword", ...puzzle }), "--solved"]);
        assertLegible(svg);
        assert.deepEqual(texts(svg, ".clue").sort(), Object.values(puzzle).flat().sort());
        const arrows = select(svg, ".arrow").map(({ transform }) => transform.match(/-?\d+/g));
        assert.equal(arrows.length, puzzle.columns ? 0 : select(svg, ".clue").length);
        for (const [i, clue] of select(svg, ".clue").entries()) {
            assert.ok(headingOf(clue)[0] > -0.01);
            const angle = (arrows[i]?.[2] * Math.PI) / 180;
            const [x, y] = anchorOf(clue);
            const [cos, sin] = arrows[i] ? [Math.cos(angle), Math.sin(angle)] : headingOf(clue);
            const met = select(svg, ".letter")
                .map((letter) => [letter.text, anchorOf(letter)[0] - x, anchorOf(letter)[1] - y])
                .filter(([, dx, dy]) => Math.abs(dx * sin - dy * cos) < 4)
                .sort((a, b) => (a[1] - b[1]) * cos + (a[2] - b[2]) * sin);
            assert.equal(met.map(([letter]) => letter).join(""), clue.text);
        }
    }
});

test("clues that do not fit beside their line are whole in a note", () => {
    const long = "A|" + "BC".repeat(60);
    const puzzle = { type: "regex-crossword", rows: [long], columns: [["A", ".", "[AB]"]] };
    const svg = render([file(puzzle)]);
    assertLegible(svg);
    assert.equal(texts(svg, ".clue").join(""), long + "A.[AB]");
    assert.deepEqual(texts(svg, ".title"), ["row 1", "column 1"]);
});

// The rows of the board in a picture, with each car moved by `shiftOf` its rectangle.
function boardIn(group, height, width, shiftOf = () => [0, 0]) {
    const rows = blankRows(height, width);
    for (const piece of select(group, "rect")) {
        if (!has(piece, "car") && !has(piece, "wall")) continue;
        const siblings = piece.parent.children;
        const name = has(piece, "wall") ? "x" : siblings[siblings.indexOf(piece) + 1].text;
        const [dx, dy] = shiftOf(piece);
        for (let y = piece.y; y < piece.y + piece.height; y += CELL)
            for (let x = piece.x; x < piece.x + piece.width; x += CELL) {
                const [row, column] = cellAt(x + dx, y + dy);
                rows[row][column] = name;
            }
    }
    return joined(rows);
}

function statesAlong(board, moves) {
    const states = [board];
    for (const move of moves) states.push(new Map(movesFrom(states.at(-1))).get(move));
    return states;
}

test("a board has its cars, walls and target in place, and its arrow at the exit", () => {
    const svg = render([example("roomy")]);
    assert.deepEqual(boardIn(svg, 9, 10), asJson(example("roomy")).board);
    assert.deepEqual(texts(svg, ".reversed"), ["A"]);
    const exits = { right: [1, 4], left: [1, -1], top: [-1, 1], bottom: [4, 1] };
    for (const [exit, cell] of Object.entries(exits)) {
        const middle = cell[0] === 1 ? [".AA.", "...."] : [".A..", ".A.."];
        const [arrow] = select(
            render([file(rush(["....", ...middle, "...."], { exit }))]),
            ".exit",
        );
        const [x, y, dx, dy] = arrow.d.match(/-?\d+/g).map(Number);
        assert.deepEqual(cellAt(x + dx, y + dy), cell);
    }
});

test("an animation passes through every state of the solution, and stays at the last", () => {
    const { solution } = ask(["solve", example("traffic")]);
    const svg = render([example("traffic"), file({ solution })]);
    const films = select(svg, "animateTransform").map(({ parent, keyTimes, values }) => ({
        parent,
        times: keyTimes.split(";").map(Number),
        shifts: values.split(";").map((pair) => pair.split(" ").map(Number)),
    }));
    for (const { times, shifts } of films) {
        assert.equal(times.length, shifts.length);
        assert.ok(times.every((time, i) => (i ? time > times[i - 1] : time === 0)));
        assert.equal(times.at(-1), 1);
    }
    const moments = [...new Set(films.flatMap(({ times }) => times))].sort((a, b) => a - b);
    const shown = moments.map((moment) =>
        boardIn(svg, 6, 6, (piece) => {
            const film = films.find(({ parent }) => parent === piece.parent);
            return film?.shifts[film.times.findLastIndex((time) => time <= moment)] ?? [0, 0];
        }),
    );
    assert.deepEqual(
        shown.filter((rows, i) => String(rows) !== String(shown[i - 1])),
        statesAlong(asJson(example("traffic")).board, solution),
    );
});

test("a sheet has the board before each move and after the last", () => {
    const { solution } = ask(["solve", example("traffic")]);
    const svg = render([example("traffic"), file({ solution }), "--sheet"]);
    const lots = select(svg, ".lot");
    const groups = svg.children.filter(({ tag }) => tag === "g");
    assert.deepEqual(
        groups.map((group, i) => boardIn(group, 6, 6, () => [-lots[i].x, -lots[i].y])),
        statesAlong(asJson(example("traffic")).board, solution),
    );
    assert.deepEqual(texts(svg, ".title"), [
        ...solution.map((move, i) => `${i + 1}. ${move}`),
        "The end",
        "Traffic",
    ]);
    assert.equal(select(render([example("traffic"), file("C-1"), "--sheet"]), ".lot").length, 2);
    assert.equal(select(svg, ".trail").length, solution.length);
    assert.deepEqual(select(svg, "animateTransform"), []);
    assert.ok(svg.width / svg.height > 0.8 && svg.width / svg.height < 1.25);
});

function faceOf(group) {
    const circles = select(group, "circle");
    const sides = [...new Set(circles.map(({ cx }) => cx))].sort((a, b) => a - b);
    const column = (x) => circles.filter(({ cx }) => cx === x).sort((a, b) => a.cy - b.cy);
    return joined(sides.map((x) => column(x).map((at) => (has(at, "hole") ? "o" : "#")))).join("/");
}

test("cards have their holes, a flipped one mirrored, and the stack what shows through", () => {
    const { cards } = asJson(example("cards"));
    const facesOf = (...args) => select(render([example("cards"), ...args], 0), "g").map(faceOf);
    assert.deepEqual(facesOf(), cards);
    const { solution } = ask(["solve", example("cards")]);
    const mirrored = (card) => card.split("/").reverse().join("/");
    assert.deepEqual(facesOf(file({ solution })), [
        ...cards.map((card, i) => (solution[i] === "flip" ? mirrored(card) : card)),
        "####/####",
    ]);
    const holed = render([example("cards"), file("keep keep keep keep keep")], 1);
    assert.equal(faceOf(select(holed, "g").at(-1)), "####/o###");
});

test("a Crozzle marks its scoring letters, whose values make up the score", () => {
    const svg = render([example("words"), example("words-grid")]);
    const judged = ask(["verify", example("words"), example("words-grid")]);
    const rows = blankRows(10, 15);
    const inCell = (text) => cellAt(...anchorOf(text));
    for (const letter of select(svg, ".letter"))
        rows[inCell(letter)[0]][inCell(letter)[1]] = letter.text;
    assert.equal(joined(rows).join("\n") + "\n", fs.readFileSync(example("words-grid"), "utf8"));
    const values = select(svg, "text").filter(({ text }) => /^\d+$/.test(text));
    assert.deepEqual(
        values.map(inCell),
        select(svg, ".scoring").map(({ x, y }) => cellAt(x, y)),
    );
    assert.equal(
        values.reduce((sum, { text }) => sum + Number(text), 0),
        judged.letter_points,
    );
    assert.equal(texts(svg, ".used").length, judged.words);
    assert.ok(texts(svg).includes(`Score: ${judged.score}, with ${judged.words} words.`));
    assert.equal(select(render([example("words")]), ".cell").length, 150);
});

test("a formula shows its connectives, its true literals and its false clauses", () => {
    const svg = render([file("(a | !b) & (b | c)"), file("a=false b=true c=false")], 1);
    assert.equal(texts(svg).slice(0, -1).join(""), "(a∨¬b)∧(b∨c)");
    assert.deepEqual(texts(svg, ".used"), ["a", "¬b", "c"]);
    assert.deepEqual(texts(svg, ".broken").slice(0, -1), ["(", "∨", ")"]);
    assert.deepEqual(texts(render([example("quantified")])).slice(0, 3), ["∃x1", "∀x2", "∃x3"]);
});

test("a game shows its history, and solved, a game that its winner wins", () => {
    const game = { ...asJson(example("regex-game")), history: ["BAC"] };
    assert.deepEqual(texts(render([file(game)]), ".letter"), [..."BAC"]);
    const words = texts(render([example("card-game"), "--solved"])).join(" ");
    const [, winner, moves] = words.match(/Won by player (\d).*game: (.*)/);
    const history = moves.split(" ");
    assert.equal(history.length, 5);
    for (const played of [[], history]) {
        const position = file({ ...asJson(example("card-game")), history: played });
        assert.equal(ask(["solve", position]).winner, Number(winner));
    }
});

test("a reduced puzzle shows each region of its explanation, and a legend", () => {
    const formula = file("(a_very_long_name | b) & (!a_very_long_name | !b)");
    const quantified = file("exists a_very_long_name forall b (a_very_long_name | b)");
    const game = file({ type: "regex-game", rows: ["0|1", "1"], columns: ["01"], alphabet: "01" });
    const cases = [
        ...["regex-crossword", "cards", "crozzle", "rush-hour"].map((type) => [formula, type]),
        ...["regex-game", "card-game", "rush-hour"].map((type) => [quantified, type]),
        [formula, "rush-hour", "--circuit"],
        [game, "regex-game", "--uniform"],
    ];
    for (const [source, type, ...variant] of cases) {
        const puzzle = reduced(source, type, ...variant, "--explain", "--json");
        const { regions } = JSON.parse(fs.readFileSync(puzzle, "utf8")).explanation.at(-1);
        const svg = render([puzzle]);
        assertLegible(svg);
        const marks = select(svg, ".region");
        assert.equal(marks.length, regions.length);
        regions.forEach((region, i) => {
            assert.ok(has(marks[i], region.kind) && texts(svg).includes(region.kind));
            assert.deepEqual(texts(marks[i].parent, "title"), [region.label]);
            assert.equal(marks[i]["data-variable"], region.variable);
            assert.equal(marks[i]["data-clause"], region.clause);
            if (!type.startsWith("card"))
                assert.deepEqual(
                    ["y", "x", "height", "width"].map((name) => marks[i][name] / CELL),
                    [region.row, region.column, region.height, region.width],
                );
        });
        const tags = select(svg, "text").filter(({ text }) => text.startsWith("a_very"));
        assert.equal(tags.length, source === game ? 0 : 1);
        for (const tag of tags) assert.ok(tag["font-size"] >= 8);
    }
    assert.deepEqual(select(render([reduced(formula, "cards", "--no-origin")]), ".region"), []);
});

test("in a circuit the frozen cars recede, and no car that a solution moves is among them", () => {
    const board = reduced(example("clauses"), "rush-hour");
    const { cars, regions, target } = ask(["render", board, "--scene"]);
    const free = cars.filter((car) => !car[5]);
    assert.ok(free.length < cars.length / 5 && free.includes(cars[target]));
    const moved = new Set(ask(["solve", board, "--any"]).solution.map((move) => parseInt(move)));
    for (const car of moved) assert.ok(free.includes(cars[car]));
    const svg = render([board, "--solved"]);
    assert.deepEqual(
        select(svg, ".car").map(({ x, y }) => cellAt(x, y)),
        free.map(([, row, column]) => [row, column]),
    );
    assert.equal(select(svg, ".frozen")[0].d.match(/[hv]/g).length, cars.length - free.length);
    assert.equal(select(svg, "animateTransform").length, moved.size);
    assert.equal(select(svg, ".region").length, regions.length);
    assert.deepEqual(select(render([example("roomy")]), ".frozen"), []);
});

test("--scene lists the pieces", () => {
    const [scene] = ask(["render", file(rush(["..B", "AAB", "x.."])), "--scene"]).results;
    assert.deepEqual([scene.height, scene.width, scene.exit, scene.target], [3, 3, "right", 1]);
    assert.deepEqual(scene.cars, [
        ["B", 0, 2, 2, true, false],
        ["A", 1, 0, 2, false, false],
    ]);
    assert.deepEqual(scene.walls, [[2, 0]]);
    refused(["render", example("traffic"), "--scene"], /--scene needs --json/);
    refused(["render", example("square"), "--scene", "--json"], /--scene is for Rush Hour/);
});

test("a worksheet keeps each puzzle within a page, and the answers on pages of their own", () => {
    const kinds = ["square", "traffic", "hexagon", "cards"].map((name) => asJson(example(name)));
    const puzzles = [0, 1, 2, 3].flatMap(() => kinds);
    const where = file(jsonLines(puzzles));
    const sheet = render([where, "--solved"]);
    const pages = select(sheet, ".page");
    const pageOf = (y) => Math.floor(y / pages[0].height);
    assert.deepEqual([sheet.width, sheet.height], ["210mm", `${297 * pages.length}mm`]);
    const words = sheet.children.filter((child) => child["font-weight"] === "bold");
    const headings = words.map(({ text }) => text).filter((text) => !/^\d/.test(text));
    assert.match(headings.join(" "), /^(Puzzles ){2,}Answers( Answers)+$/);
    const captions = puzzles.map(({ name }, i) => `${i + 1}.${name ? " " + name : ""}`);
    assert.deepEqual(
        words.map(({ text }) => text.replace(/ \(.*/, "")).filter((text) => /^\d/.test(text)),
        [...captions, ...captions],
    );
    const frames = sheet.children.filter(({ tag }) => tag === "svg");
    frames.forEach((frame, i) => {
        const isAnswer = i >= puzzles.length;
        assert.equal(headings[pageOf(frame.y - 100)], isAnswer ? "Answers" : "Puzzles");
        assert.equal(pageOf(frame.y - 100), pageOf(frame.y + frame.height + 100));
        assert.ok(frame.x + frame.width < pages[0].width);
        assert.equal(/C A T|T H E|C-1|stack/.test(texts(frame).join(" ")), isAnswer);
        for (const { x, y, width, height } of frames.slice(0, i))
            assert.ok(frame.x >= x + width || frame.y >= y + height);
    });
    assert.deepEqual(select(sheet, "animateTransform"), []);
    assert.ok(!texts(render([where])).includes("Answers"));
    const solutions = file(run(["solve", where, "--json"]).out);
    assert.deepEqual(texts(render([where, solutions])), texts(sheet));
});

test("--json gives each picture apart", () => {
    const puzzles = ["square", "cards"].map((name) => asJson(example(name)));
    const { results } = ask(["render", "-"], jsonLines(puzzles));
    assert.equal(results.length, 2);
    results.forEach(({ svg, width, height }, i) => {
        assert.equal(svg, run(["render", file(puzzles[i])]).out);
        assert.deepEqual([parseSvg(svg).width, parseSvg(svg).height], [width, height]);
    });
});

test("an invalid solution or none is drawn, says so, and gives status 1", () => {
    const faults = [
        ["square", "CAT\nAXE\nTEN\n", /row 2 cannot match/],
        ["traffic", "A+1", /car A runs into car J/],
        ["cards", "keep keep keep keep keep", /hole on every card/],
        ["words", "RAIN\nX\n", /RX, down, is not in the list/],
        ["formula", "a=true b=true c=true", /formula is false/],
    ];
    for (const [name, solution, fault] of faults) {
        const svg = render([example(name), file(solution)], 1);
        assertLegible(svg);
        assert.match(texts(svg, ".broken").join(" "), fault);
    }
    const stuck = render([file(rush(["AAx"])), "--solved"], 1);
    assert.ok(texts(stuck).includes("There is no solution."));
});

// One pigeon too many, which takes a SAT solver exponentially long to see.
function pigeonholes(holes) {
    const pigeons = times(holes + 1, (i) => times(holes, (hole) => i * holes + hole + 1));
    const apart = (one, other) => one.map((variable, hole) => [-variable, -other[hole]]);
    const pairs = pigeons.flatMap((one, i) =>
        pigeons.slice(0, i).flatMap((other) => apart(one, other)),
    );
    return { type: "cnf", variables: holes * (holes + 1), clauses: [...pigeons, ...pairs] };
}

test("bad input gives status 2, a spent budget 3, and neither stops a worksheet", () => {
    refused(["render", example("square"), file("CAT\n")], /:1:1: .*rows?/);
    refused(["render", "examples/no-size.json"], /--size/);
    const late = run(["render", example("roomy"), "--solved", "--time", "0.001"]);
    assert.deepEqual([late.status, late.out], [3, ""]);
    const good = asJson(example("square"));
    const hard = pigeonholes(14);
    const sheet = texts(render([file(jsonLines([hard, good])), "--solved", "--time", "1"], 3));
    assert.deepEqual(
        sheet.filter((text) => /^(\d\.|Answers)/.test(text)),
        ["1.", "2. A word square", "Answers", "2. A word square"],
    );
    const done = run(["render", "-"], jsonLines([good, rush(["A"]), good]));
    assert.equal(done.status, 2);
    assert.match(done.err, /^-:2:/);
    assert.deepEqual(
        texts(parseSvg(done.out)).filter((text) => /^\d\./.test(text)),
        ["1. A word square", "3. A word square"],
    );
});

test("a picture with too many shapes is refused, and a vast Crozzle is drawn in part", () => {
    const limit = /the picture would have \d+ shapes, and the limit is 2000000/;
    const board = reduced(example("quantified"), "rush-hour");
    refused(["render", board, "--solved", "--sheet"], limit);
    const far = [0, 5000].map((at, i) => ({ word: ["AB", "CD"][i], row: at, column: at }));
    const vast = file({ type: "crozzle", height: 1e12, width: 1e12, words: ["AB", "CD"] });
    const solution = far.map((placement) => ({ ...placement, direction: "down" }));
    refused(["render", vast, file({ solution })], limit);
    assert.match(texts(render([vast])).join(" "), /Part of a board of 1000000000000x/);
});

test("markup and control characters stay text", () => {
    const nasty = '<script>&"';
    const name = `${nasty}\u0001\u001b\u0085\uffff`;
    const shown = `${nasty}␁␛\ufffd\ufffd`;
    const car = (name, row) => ({ name, row, column: 0, length: 2, direction: "horizontal" });
    const target = "<script>&"; // A car's name can have no quotes.
    const cars = [car(target, 0), car("B", 1)];
    const cases = [
        [{ type: "regex-crossword", rows: [`${name}|<&`], columns: [".", "."] }, `${shown}|<&`],
        [{ type: "rush-hour", height: 2, width: 3, target, cars }, target],
    ];
    for (const [puzzle, text] of cases) {
        const svg = render([file({ ...puzzle, name }), "--solved"]);
        assert.deepEqual(texts(svg, "title"), [shown]);
        assert.ok(texts(svg, ".title").includes(shown) && texts(svg).includes(text));
    }
    const named = cases.map(([puzzle]) => ({ ...puzzle, name }));
    const captions = texts(render([file(jsonLines(named)), "--solved", "--sheet"]));
    assert.ok(captions.includes(`2. ${shown}`) && captions.includes(`1. ${target}+1`));
    const cells = { type: "regex-crossword", rows: ["<&\\0"], columns: ["", "", ""] };
    assert.deepEqual(texts(render([file(cells), "--solved"]), ".letter"), [..."<&␀"]);
    refused(["render", file({ type: "crozzle", words: [nasty] })], /"<".* no value/);
    const fault = run(["render", example("traffic"), file({ solution: [`${target}+1`] })]);
    assert.match(texts(parseSvg(fault.out), ".broken").join(""), /<script>&/);
});

test("the manual's pictures are current", () => {
    const folder = path.join(scratch, "pictures");
    execFileSync("scripts/pictures", [folder], { env: { ...process.env, GADGETRY } });
    assert.deepEqual(fs.readdirSync(folder), fs.readdirSync("docs/pictures"));
    for (const name of fs.readdirSync(folder)) {
        const [fresh, kept] = [folder, "docs/pictures"].map((at) =>
            fs.readFileSync(`${at}/${name}`),
        );
        assert.ok(fresh.equals(kept), `${name} is out of date: run scripts/pictures`);
    }
});

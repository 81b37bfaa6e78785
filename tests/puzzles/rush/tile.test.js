// The type tile: its check against a plain search, its files, and its other commands.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertValid, each } from "../../oracles/reductions.js";
import { carsOf, isLive, statesOf, tilesOf, withoutCar } from "../../oracles/tiles.js";
import { ask, file, refused, run } from "../../support/command.js";
import { Random, times } from "../../support/random.js";
import { parseSvg, select } from "../../support/svg.js";

const builtIn = (name, ...options) =>
    JSON.parse(run(["generate", "tile", "--tile", name, "--json", ...options]).out);
const WIRE = {
    type: "tile",
    board: ["xxxxx", "<-><>", "xxxxx"],
    inputs: ["W"],
    outputs: ["E"],
    claim: "E -> W",
};
const FALSE_AND = { ...builtIn("EITHER"), claim: "E -> N & W" };

// Gives the results of the tiles that are small enough for the plain search.
function checkAgainstOracle(all, most) {
    const searched = all.map((tile) => [tile, statesOf(tile, most)]).filter(([, states]) => states);
    const tiles = searched.map(([tile]) => tile);
    const results = each("analyze", tiles);
    searched.forEach(([tile, states], i) => {
        const { sealed, claim_holds, holds, views, live, counterexample, ...rest } = results[i];
        const breach = states.find(({ leaks, isFalse }) => leaks || isFalse);
        assert.deepEqual(
            {
                sealed,
                claim_holds,
                holds,
                states: rest.states,
                views: views.map((view) => view.join("")).sort(),
                live,
                moves: counterexample?.length,
                claimMoves: claim_holds
                    ? undefined
                    : (rest.claim_counterexample ?? counterexample).length,
            },
            {
                sealed: !states.some(({ leaks }) => leaks),
                claim_holds: !states.some(({ isFalse }) => isFalse),
                holds: !breach,
                states: states.length,
                views: [...new Set(states.map(({ view }) => view))].sort(),
                live: isLive(states),
                moves: breach?.distance,
                claimMoves: states.find(({ isFalse }) => isFalse)?.distance,
            },
            JSON.stringify(tile),
        );
    });
    const broken = (list) => list.filter((_, i) => !results[i].holds);
    assertValid(broken(tiles), broken(results));
    assert.deepEqual(
        each("solve", tiles).map(({ moves }) => moves),
        results.map(({ counterexample }) => counterexample?.length),
    );
    return results;
}

test("every built-in tile, in every orientation, keeps its claim and shows all that it allows", () => {
    const tiles = [...tilesOf(false), ...tilesOf(true)];
    checkAgainstOracle(tiles.map(({ instance }) => instance)).forEach((result, i) => {
        assert.deepEqual([result.holds, result.missing_views], [true, []], tiles[i].name);
        assert.equal(result.live, !["EITHER", "LATCH"].includes(tiles[i].name), tiles[i].name);
    });
});

test("so is each judged rightly with one car deleted", () => {
    const tiles = [...tilesOf(false), ...tilesOf(true)]
        .filter(({ orientation }) => orientation === 0)
        .flatMap(({ instance }) => carsOf(instance.board).map((car) => withoutCar(instance, car)));
    const results = checkAgainstOracle(tiles, 150);
    assert.ok(results.length > tiles.length / 3);
    assert.deepEqual(new Set(results.map(({ holds }) => holds)), new Set([true, false]));
});

function randomTile(random) {
    const [height, width] = times(2, () => random.pick([3, 5, 5, 7]));
    const cells = times(height, () => times(width, () => "x"));
    for (let tries = random.between(2, 12); tries > 0; tries--) {
        const marks = [...random.pick(["<>", "<->", "^v", "^|v", ".", "."])];
        const [row, column] = [random.between(0, height - 1), random.between(0, width - 1)];
        const places = marks.map((_, i) =>
            marks[0] === "^" ? [row + i, column] : [row, column + i],
        );
        if (places.every(([down, across]) => cells[down]?.[across] === "x"))
            places.forEach(([down, across], i) => (cells[down][across] = marks[i]));
    }
    const tile = { type: "tile", board: cells.map((row) => row.join("")), inputs: [], outputs: [] };
    for (const side of "NSWE") {
        const room = (("NS".includes(side) ? width : height) >> 1) - 1;
        const offset = random.between(-room, room);
        if (random.chance(0.7))
            random
                .pick([tile.inputs, tile.outputs])
                .push(side + (offset > 0 ? "+" : "") + (offset || ""));
    }
    const sides = [...tile.inputs, ...tile.outputs].map((port) => port[0]);
    if (sides.length)
        tile.claim = `${random.pick(sides)} -> ${random.pick(sides)} | !${random.pick(sides)}`;
    return random.chance(0.3) ? { ...tile, rim: "shared" } : tile;
}

test("and so are random tiles of any odd size, with ports anywhere", () => {
    const random = new Random(1);
    const tiles = times(1500, () => randomTile(random));
    const results = checkAgainstOracle(tiles, 2000);
    for (const member of ["sealed", "claim_holds"])
        assert.ok(results.filter((result) => !result[member]).length > 20, member);
    const text = run(
        ["convert", "-", "--format", "text"],
        tiles.map((tile) => JSON.stringify(tile)).join("\n"),
    ).out;
    assert.deepEqual(ask(["convert", file(text)]).results, each("convert", tiles));
});

test("a broken tile with endless room is judged at once", () => {
    const board = times(21, (row) => (row % 2 ? "<>" : "..").padEnd(21, "."));
    const result = ask(["analyze", file({ ...WIRE, board })]);
    assert.deepEqual(
        [result.exit, result.holds, result.complete, result.counterexample],
        [1, false, false, []],
    );
    assert.equal(result.live, undefined);
    const walled = ["x".repeat(23), ...board.map((row) => `x${row}x`), "x".repeat(23)];
    const open = ask(["analyze", file({ type: "tile", board: walled }), "--time", "0.2"]);
    assert.deepEqual([open.status, open.holds], ["unknown", undefined]);
});

test("the text form takes what people type, and an id ignores spelling", () => {
    const idOf = (tile) => ask(["analyze", file(tile)]).id;
    for (const text of [
        "tile\ninputs: W\noutputs: E\nclaim: E -> W\nxxxxx\n<-><>\nxxxxx\n",
        "TILE\r\n#####\r\nAAABB\r\n#####\r\n\r\nInput = west\r\nOutput: e # out\r\nClaim: not east or w\r\n",
        "My first wire\ninputs: W\noutputs: E\nclaim: E ⇒ W\nx x x x x\nA A A B B\nx x x x x\n",
    ])
        assert.equal(idOf(text), idOf(WIRE), text);
    for (const change of [
        { claim: "W -> E" },
        { rim: "shared" },
        { inputs: ["E"], outputs: ["W"] },
    ])
        assert.notEqual(idOf({ ...WIRE, ...change }), idOf(WIRE));
});

test("a target's lane may end in an exit", () => {
    const { exit, ...goal } = builtIn("GOAL");
    assert.deepEqual(each("convert", [goal])[0].exit, exit);
    assert.deepEqual(
        each("analyze", [goal, { ...goal, exit: "E+1" }]).map(({ sealed }) => sealed),
        [true, false],
    );
});

test("a file that starts with the word tile is still what it was", () => {
    assert.equal(ask(["convert", file("TILE\nSLATE\nBRICK\n")]).words.length, 3);
    assert.equal(ask(["convert", file("tile\nslate\nbrick\n")]).words.length, 3);
    assert.equal(ask(["convert", file("Tile\n..B\nAAB\n...\n")]).type, "rush-hour");
});

test("a malformed tile is refused, with its place and cause", () => {
    const text = (lines) => `tile\n${lines}\nxxxxx\n<-><>\nxxxxx\n`;
    for (const [tile, pattern] of [
        [text("inputs: W Q"), /:2:11: a port is N, S, W or E/],
        [text("inputs: W\noutputs: west"), /:3:10: the west side has a port already/],
        [text("inputs: W+1"), /:2:9: the west port can be at most 0 cells from the middle/],
        [text("inputs: W\nclaim: W & S"), /:3:12: the claim names "S", which is no port/],
        [text("inputs: W\nclaim: W & & W"), /:3:12: /],
        [text("inputs: W\nclaim: forall W: W"), /:3:8: .*no quantifier/],
        [text("claim: 1\nclaim: 0"), /:3:1: there is a claim already/],
        [text("inputs: W\nrim: thick"), /:3:6: the rim must be/],
        [text("inputs: W\nsize: 3x5"), /:3:1: expected a row of the tile/],
        [text("inputs: W\nxxxxx"), /:3:1: this tile is 4x5, but each side must be odd/],
        ["tile\ninputs: W\n", /the board has no rows/],
        [{ ...WIRE, board: ["<-><>"] }, /sides must be from 3 to 255/],
        [{ ...WIRE, board: times(257, () => "xxx") }, /sides must be from 3 to 255/],
        [{ ...WIRE, claim: "E -> Wx" }, /:1:9\d: the claim names "Wx"/],
        [{ ...WIRE, inputs: [3] }, /a port must be a string/],
    ])
        refused(["analyze", file(tile)], pattern);
});

test("a counterexample is verified, hinted at, played and animated", () => {
    const tile = file(FALSE_AND);
    const analysis = ask(["analyze", tile]);
    const moves = analysis.counterexample;
    assert.deepEqual([analysis.exit, analysis.status, analysis.sealed], [1, "invalid", true]);
    assert.match(analysis.breach, /^the claim is false with [NW] E open$/);
    assert.equal(run(["verify", tile, "-"], run(["solve", tile]).out).status, 0);

    const short = ask(["verify", tile, file(moves.slice(0, -1))]);
    assert.equal(short.fault, "incomplete");
    assert.ok(Math.abs(short.closeness - (1 - 1 / moves.length)) < 0.01);
    assert.match(ask(["verify", tile, file(["0-1"])]).message, /car 0 runs into the next tile/);
    assert.equal(ask(["hint", tile, file(moves.slice(0, 3))]).remaining, moves.length - 3);

    const { results } = ask(["play", tile], moves.join("\n") + "\n");
    assert.deepEqual(
        results.map(({ claim_holds, over }) => [claim_holds, over]),
        [...moves.map(() => [true, false]), [false, true]],
    );
    assert.equal(results.at(-1).ports.filter(({ open }) => open).length, 2);

    const shown = run(["render", tile, "-"], run(["analyze", tile, "--json"]).out).out;
    assert.equal(shown, run(["render", tile, "--solved"]).out);
    assert.equal(
        select(parseSvg(shown), "animateTransform").length,
        new Set(moves.map((move) => parseInt(move))).size,
    );
    assert.match(shown, /Then the claim is false/);
});

test("generate writes the built-in tiles, and broken ones to practise on", () => {
    const { inputs, outputs, claim } = builtIn("both");
    assert.deepEqual([inputs, outputs, claim], [["N", "W"], ["S"], "S -> N & W"]);
    const names = /the tiles are (.*)/
        .exec(run(["generate", "tile", "--tile", "?", "--compact"]).err)[1]
        .split(", ");
    assert.deepEqual(
        names.map((name) => builtIn(name, "--compact").board),
        tilesOf(true)
            .filter(({ orientation }) => orientation === 0)
            .map(({ instance }) => instance.board),
    );
    refused(["generate", "rush-hour", "--compact"], /no option --compact/);
    for (const [answer, holds] of [
        ["yes", false],
        ["no", true],
    ]) {
        const tiles = ask([
            "generate",
            "tile",
            "--compact",
            "--count",
            "10",
            "--answer",
            answer,
        ]).results;
        for (const result of each("analyze", tiles)) {
            assert.equal(result.holds, holds);
            assert.notDeepEqual(result.counterexample, []);
        }
    }
});

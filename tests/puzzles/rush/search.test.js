// Every Rush Hour method and command, against plain search.
import assert from "node:assert/strict";
import test from "node:test";

import { ask, askEach, drive, file, jsonLines, run } from "../../support/command.js";
import { Random, times } from "../../support/random.js";
import {
    isSolved,
    layersFrom,
    movesFrom,
    randomBoard,
    rush,
    shortest,
} from "../../oracles/rush.js";

const random = new Random(7);

// Random boards are nearly all trivial, so the command picks out the deep ones from many. The
// answers are then found without it.
const pool = times(12000, () =>
    randomBoard(
        random,
        random.pick([
            [3, 6],
            [5, 6],
            [5, 6],
            [6, 7],
        ]),
    ),
);
const small = pool.filter((puzzle) => puzzle.board.join("").replace(/[^.]/g, "").length <= 12);
const cases = askEach(["analyze"], small).flatMap(([{ states, hardest, hardest_moves }], i) => {
    if (states > 300 || !(hardest_moves >= 5 || random.chance(0.025))) return [];
    const puzzle = { ...small[i], board: hardest && random.chance(0.8) ? hardest : small[i].board };
    const clusters = [Infinity, 1].map((longest) => layersFrom([puzzle.board], longest));
    const [moves, steps] = clusters.map((cluster) => shortest(cluster, puzzle.exit));
    const back = layersFrom(moves.solved.flat().map(([key]) => key.split("/")));
    return [
        {
            puzzle,
            moves,
            steps,
            back,
            states: clusters[0].reduce((sum, layer) => sum + layer.size, 0),
        },
    ];
});
const puzzles = cases.map(({ puzzle }) => puzzle);

function eachCase(args, check) {
    askEach(args, puzzles).forEach(([result], i) =>
        check(result, cases[i], JSON.stringify(puzzles[i])),
    );
}

function play(rows, moves) {
    for (const move of moves) rows = rows && movesFrom(rows).find(([text]) => text === move)?.[1];
    return rows;
}

test("the random boards have walls, every exit, and every kind of answer", () => {
    assert.equal(new Set(cases.filter((c) => c.moves.cost > 4).map((c) => c.puzzle.exit)).size, 4);
    assert.ok(cases.filter((c) => c.moves.cost < 0).length > 30);
    assert.ok(
        cases.filter((c) => c.moves.cost > 3 && c.puzzle.board.join().includes("x")).length > 30,
    );
});

test("each method finds the fewest moves and steps", () => {
    const answers = drive("rush_driver", puzzles);
    for (const method of ["parking", "elimination"]) {
        answers.forEach((answer, i) =>
            assert.notEqual(answer[method], cases[i].moves.cost < 0, JSON.stringify(puzzles[i])),
        );
        assert.equal(new Set(answers.map((answer) => answer[method])).size, 3, method);
    }
    answers.forEach((answer, i) => {
        const sizes = cases[i].back.map(({ size }) => size).filter(Boolean);
        assert.deepEqual(answer.distances, [sizes, sizes, sizes], JSON.stringify(puzzles[i]));
        for (const metric of ["moves", "steps"]) {
            const { cost } = cases[i][metric];
            assert.deepEqual(
                answer[metric],
                [cost, cost, cost, cost > 12 ? -1 : cost],
                JSON.stringify([puzzles[i], answer]),
            );
        }
    });
});

test("solve, count and hint", () => {
    for (const [metric, flags] of [
        ["moves", []],
        ["steps", ["--steps"]],
    ]) {
        eachCase(["solve", ...flags], (result, known, where) => {
            if (known[metric].cost < 0) return assert.equal(result.status, "unsolvable", where);
            assert.deepEqual([result[metric], result.optimal], [known[metric].cost, true], where);
            assert.ok(
                isSolved(play(known.puzzle.board, result.solution), known.puzzle.exit),
                where,
            );
        });
        eachCase(["count", ...flags], (result, known, where) =>
            assert.equal(result.count, `${known[metric].ways}`, where),
        );
    }
    eachCase(["hint"], ({ move, remaining }, { puzzle, moves }, where) => {
        if (moves.cost <= 0) return assert.equal(move, undefined, where);
        const after = shortest(layersFrom([play(puzzle.board, [move])]), puzzle.exit);
        assert.deepEqual([remaining, after.cost], [moves.cost, moves.cost - 1], where);
    });
});

test("analyze", () => {
    let checked = 0;
    eachCase(["analyze"], (result, { puzzle, moves, back, states }, where) => {
        assert.deepEqual([result.states, result.solvable], [states, moves.cost >= 0], where);
        if (moves.cost < 0) return;
        assert.deepEqual(
            result.distances,
            back.map((layer) => layer.size),
            where,
        );
        assert.deepEqual(
            [result.moves, result.hardest_moves],
            [moves.cost, back.length - 1],
            where,
        );
        assert.ok(back.at(-1).has(result.hardest.join("/")), where);
        assert.equal(result.minimal, result.unneeded.length + result.unneeded_walls.length === 0);
        const name = random.pick([...puzzle.board.join("").replace(/[.Ax]/g, "")]);
        const without =
            name &&
            layersFrom([puzzle.board.map((row) => row.replaceAll(name, "."))], Infinity, 500);
        if (!without) return;
        checked++;
        assert.equal(
            result.unneeded.includes(name),
            shortest(without, puzzle.exit).cost === moves.cost,
            where,
        );
    });
    assert.ok(checked > 200);
});

// The board with the target at the exit, if the last move takes it just wholly off; else null.
function driveOff({ board, exit }, moves) {
    const length = board.join("").split("A").length - 1;
    const distance = Number(moves.at(-1).slice(1)) - (/left|top/.test(exit) ? -length : length);
    const toEdge = distance ? [`A${distance > 0 ? "+" : ""}${distance}`] : [];
    const end = moves.at(-1)[0] === "A" && play(board, [...moves.slice(0, -1), ...toEdge]);
    return end && isSolved(end, exit) ? end : null;
}

test("verify agrees with the rules on random moves", () => {
    const lists = cases.map(({ puzzle }) => {
        const moves = [];
        for (let rows = puzzle.board; rows && moves.length < 12 && !isSolved(rows, puzzle.exit);) {
            const legal = random.chance(0.9) && random.pick(movesFrom(rows));
            moves.push(legal?.[0] ?? random.pick("ABCDEF") + random.pick(["+1", "-1", "+2", "-3"]));
            rows = play(rows, moves.slice(-1));
        }
        return moves;
    });
    // Small boards and moves such as "B+2 " have quick paths, which walls and commas switch off.
    const walledIn = ({ board, exit, ...rest }) => ({
        ...rest,
        exit,
        board: ["left", "right"].includes(exit)
            ? [...board, ...times(9, () => "x".repeat(board[0].length))]
            : board.map((row) => row + "x".repeat(9)),
    });
    for (const [boards, separator] of [
        [puzzles, " "],
        [puzzles.map(walledIn), ","],
    ]) {
        const answers = lists.map((moves) => ({ solution: moves.join(separator) }));
        const { results } = ask(["verify", file(boards), file(jsonLines(answers))]);
        assert.equal(results.length, puzzles.length);
        results.forEach(({ valid, message = "" }, i) => {
            const end = play(puzzles[i].board, lists[i]) ?? driveOff(puzzles[i], lists[i]);
            assert.equal(
                valid,
                Boolean(end) && isSolved(end, puzzles[i].exit),
                JSON.stringify([puzzles[i], lists[i]]),
            );
            assert.equal(message.startsWith(`move ${lists[i].length}`), !end, message);
        });
    }
});

test("faults that other solvers have had", () => {
    const solve = (board, ...flags) => ask(["solve", "-", ...flags], board);
    const verify = (board, moves) => ask(["verify", file(board), "-"], moves);
    const costs = ({ moves, steps }) => [moves, steps];
    assert.deepEqual(solve("..Z.AAZ.........").solution, ["Z+2", "A+2"]);
    assert.deepEqual(solve("..x.AAB...B.....").solution, ["B+1", "A+2"]);
    assert.match(
        verify("..x.AAB...B.....", "B-1").message,
        /^move 1, B-1: car B runs into the wall at row 1, column 3/,
    );
    assert.equal(solve("..B.AAB...C...C.").exit, 1);
    assert.equal(solve("....AA..........").moves, 1);
    assert.deepEqual(costs(verify("....AA..........", "A+1 A+1")), [1, 2]);
    assert.deepEqual(solve("......AA........").solution, []);
    assert.deepEqual(costs(solve("......BBCCAA..F.E..F.EDDD")), [4, 7]);
    assert.deepEqual(costs(solve("......BBCCAA..F.E..F.EDDD", "--steps")), [5, 6]);
    const long = "BBBCDEFGGCDEF.AADEHHI....JI.KK.JLLMM";
    assert.deepEqual([solve(long).moves, solve(long, "--steps").steps], [49, 93]);
    assert.equal(ask(["analyze", "-"], long).states, 24132);
});

// A small board in the top right corner, and so many free cars elsewhere that the states are countless.
function roomy(core) {
    const names = [..."abcdefghijklmnpqrstuvwyz"];
    const free = times(12, (i) => `${names[2 * i].repeat(2)}...${names[2 * i + 1].repeat(2)}...`);
    return rush(
        [...core, "x".repeat(core[0].length)].map((row) => row.padStart(10, "x")).concat(free),
    );
}

test("roomy boards are proved optimal", () => {
    const hard = cases.filter((c) => c.puzzle.exit === "right" && c.moves.cost >= 7).slice(0, 4);
    assert.ok(hard.length > 0);
    for (const { puzzle, moves } of hard) {
        const result = ask(["solve", file(roomy(puzzle.board))]);
        assert.deepEqual([result.moves, result.optimal], [moves.cost, true]);
        const any = ask(["solve", "--any", file(roomy(puzzle.board))]);
        assert.ok(any.moves >= moves.cost && (!any.optimal || any.moves === moves.cost));
    }
});

test("a limit gives the best so far, or unknown", () => {
    const steps = ask(["solve", "--steps", "--time", "4", "examples/roomy.txt"]);
    assert.deepEqual([steps.status, steps.exit], ["solved", 0]);
    assert.ok(steps.optimal || steps.lower_bound < steps.steps);
    assert.equal(ask(["verify", "examples/roomy.txt", file(steps.results[0])]).valid, true);
    const cut = ask(["analyze", "--memory", "60", file(roomy(["..B.", "AAB.", "....", "...."]))]);
    assert.deepEqual([cut.status, cut.moves, cut.states, cut.exit], ["unknown", 2, undefined, 3]);
});

test("unsolvable roomy boards are proved so, or end at the memory limit", () => {
    const rightward = small.filter(({ exit }) => exit === "right");
    const hopeless = askEach(["solve"], rightward).flatMap(([{ status }], i) =>
        status === "unsolvable" ? [roomy(rightward[i].board)] : [],
    );
    const results = askEach(["solve", "--memory", "60"], hopeless).flat();
    assert.ok(
        results.every(
            ({ status, message }) =>
                status === "unsolvable" || message === "stopped at the memory limit",
        ),
    );
    assert.ok(
        results.filter(({ status }) => status === "unsolvable").length > 0.9 * results.length,
    );
});

test("no size is built in", () => {
    const side = 1400;
    const rows = times(side, (r) =>
        (r === 0 ? "TT^." : r === 1 ? "..v." : r < 4 ? "...." : "<><>").padStart(side, "<>"),
    );
    const crowded = file(rush(rows));
    const printed = run(["solve", crowded]).out;
    assert.match(printed, /^solved in 2 moves.*\n {2}699\+1 698\+2\n$/);
    assert.equal(ask(["verify", crowded, "-"], printed).valid, true);

    const cars = [
        ["A", 5, 0, "h"],
        ["far", 4, 9e8, "v"],
    ].map(([name, row, column, direction]) => ({ name, row, column, length: 2, direction }));
    const vast = file({ type: "rush-hour", height: 1e9, width: 1e9, cars });
    assert.match(ask(["verify", vast, "-"], "A+999999998").message, /runs into car far/);
    assert.equal(ask(["verify", vast, "-"], "far-1 A+999999998").steps, 999999999);
});

// The three games: winners, moves and strategies.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ask, askEach, file, jsonLines, refused, run } from "../support/command.js";
import { dimacs } from "../oracles/dimacs.js";
import { outsideSolver, randomCards, randomQbf } from "../oracles/formulas.js";
import {
    checkVerdict,
    gameOf,
    randomRegexGame,
    strategyWins,
    withHistory,
} from "../oracles/games.js";
import { Random, times } from "../support/random.js";

const CASES = 2500;

const MAKERS = {
    qbf: (random) => randomQbf(random, 9),
    "card-game": (random) => ({ type: "card-game", cards: randomCards(random, 9) }),
    "regex-game": randomRegexGame,
};

for (const [type, make] of Object.entries(MAKERS)) {
    test(`${type} agrees with plain minimax, from any position`, () => {
        const random = new Random(1);
        const puzzles = times(CASES, () => withHistory(random, make(random)));
        for (const options of [[], ["--strategy"]]) {
            const results = askEach(["solve", ...options], puzzles).flat();
            results.forEach((result, i) => checkVerdict(puzzles[i], result));
            const wins = results.filter(({ winner }) => winner === 1).length;
            assert.ok(wins > CASES / 5 && wins < CASES - CASES / 5, `${wins} wins`);
            assert.equal(
                ask(["verify", file(jsonLines(puzzles)), file(jsonLines(results))]).exit,
                0,
            );
        }
    });

    test(`${type}: verify accepts a damaged strategy exactly when it still wins`, () => {
        const random = new Random(2);
        const puzzles = times(CASES / 2, () => make(random));
        const results = askEach(["solve", "--strategy"], puzzles).flat();
        for (const result of results) {
            const step = random.pick(result.strategy);
            const other = random.pick(result.strategy);
            if (!step || random.chance(0.1)) result.winner = 3 - result.winner;
            else if (step.replies && random.chance(0.5)) step.replies.shift();
            else if (step.replies) random.pick(step.replies).next = other.step;
            else
                step.move =
                    { qbf: -step.move, "card-game": "flip" }[type] ??
                    [...step.move].reverse().join("");
        }
        const verdicts = ask([
            "verify",
            file(jsonLines(puzzles)),
            file(jsonLines(results)),
        ]).results;
        verdicts.forEach(({ valid }, i) =>
            assert.equal(
                valid,
                strategyWins(gameOf(puzzles[i]), [], results[i]),
                JSON.stringify([puzzles[i], results[i]]),
            ),
        );
        assert.ok(verdicts.filter(({ valid }) => !valid).length > CASES / 20);
    });

    test(`${type}: what solve prints for people is a solution too`, () => {
        const random = new Random(3);
        for (const puzzle of times(15, () => file(make(random))))
            for (const options of [[], ["--strategy"]]) {
                const { out } = run(["solve", puzzle, ...options]);
                const { valid, checked } = ask(["verify", puzzle, "-"], out);
                assert.deepEqual(
                    [valid, checked],
                    [true, options.length ? "strategy" : "solver"],
                    out,
                );
            }
    });

    test(`${type}: the computer never loses a won position to random play`, () => {
        const random = new Random(4);
        let games = times(CASES / 5, () => ({ ...make(random), history: [] }));
        askEach(["solve"], games).forEach(([{ winner }], i) => (games[i].meta = winner));
        while (games.length) {
            const results = askEach(["solve"], games).flat();
            games = games.filter((puzzle, i) => {
                const { history, meta: winner } = puzzle;
                const game = gameOf(puzzle);
                const moves = game.moves(history);
                if (!moves.length) return assert.equal(game.winner(history), winner);
                return history.push(
                    game.player(history) === winner ? results[i].move : random.pick(moves),
                );
            });
        }
    });
}

test("larger formulas agree with DepQBF", () => {
    const random = new Random(5);
    const formulas = times(CASES / 10, () => {
        const variables = random.between(12, 40);
        const switching = random.pick([0.1, 0.3, 1]);
        let universal = false;
        const prefix = times(variables, (i) => {
            if (random.chance(switching)) universal = !universal;
            return [universal ? "a" : "e", i + 1];
        });
        const clause = () =>
            times(random.between(5, 7), () => random.between(1, variables) * random.pick([1, -1]));
        return {
            type: "qbf",
            variables,
            prefix,
            clauses: times(random.between(5, 2 * variables), clause),
        };
    });
    const winners = askEach(["solve"], formulas).map(([{ winner }]) => winner);
    assert.deepEqual(
        winners,
        formulas.map((formula) => (outsideSolver("depqbf", dimacs(formula)).holds ? 1 : 2)),
    );
    assert.equal(new Set(winners).size, 2);
});

test("how a regex game ends", () => {
    const B = "(0|1)";
    const three = [`${B}*`, `${B}*`, `${B}*1${B}*`];
    for (const [rows, columns, winner] of [
        [["0"], ["0"], 2],
        [["0"], ["1"], 1],
        [["0", "0"], ["00"], 1],
        [["0", "1"], ["00"], 2],
        [["10"], ["1", "1"], 2],
        [["0", "0", "1"], ["000"], 1],
        [["00", "111"], ["11", "00"], 1],
        [["0*", "0*", "1*"], ["0*", "0*", "0*"], 2],
        [three, ["000|011|100|111", `${B}00|${B}10`], 2],
        [three, ["001|011|101|111", `${B}00|${B}10`], 1],
    ])
        assert.equal(
            ask(["solve", file({ type: "regex-game", rows, columns })]).winner,
            winner,
            `${rows}`,
        );
});

test("backreferences over the whole default alphabet", () => {
    // Row 2 repeats its first cell. Colin wins if he may copy the top of column 2 into it.
    const rows = ["(.)(.)(.)\\3\\2\\1", "(.)\\1*"];
    for (const [first, winner] of [
        ["..", 2],
        ["(.)\\1", 1],
    ]) {
        const columns = [first, ...times(5, () => "(.)\\1")];
        assert.equal(ask(["solve", file({ type: "regex-game", rows, columns })]).winner, winner);
    }
});

test("the strategy for the exercise's stack: keep cards 1 and 3, and lay 5 against 4", () => {
    const { winner, strategy } = ask(["solve", "--strategy", "examples/card-game.txt"]);
    assert.equal(winner, 1);
    const after = (step, move) =>
        strategy[(step.replies?.find((reply) => reply.move === move) ?? step).next - 1];
    for (const blank of ["keep", "flip"]) {
        const third = after(after(strategy[0]), blank);
        assert.deepEqual([strategy[0].move, third.move], ["keep", "keep"]);
        assert.deepEqual(
            ["keep", "flip"].map((move) => after(after(third), move).move),
            ["flip", "keep"],
        );
    }
    assert.equal(strategy.length, 6);
    assert.equal(ask(["hint", "examples/card-game.txt", file("keep keep flip")]).winner, 2);
});

test("verify says where a strategy fails", () => {
    const puzzle = "examples/card-game.txt";
    const { out } = run(["solve", "--strategy", puzzle]);
    const fault = (text) => ask(["verify", puzzle, file(text)]).message;
    assert.equal(
        fault(out.replace(/ +if flip -> 6\n/, "")),
        "step 4, at card 4: it has no answer to flip",
    );
    assert.equal(
        fault(out.replace("play flip", "play keep")),
        "after step 5 the game is lost: player 2 has won",
    );
    assert.match(fault(out.replace("-> 4", "-> won")), /after step 3 the strategy ends/);
    assert.equal(fault({ winner: 2 }), "player 1 wins, not player 2");
    refused(["verify", puzzle, file(out.replace("-> 6", "-> 7"))], /:9:\d+: there is no such step/);
});

test("an illegal history names the place and the cause", () => {
    const regex = { type: "regex-game", rows: ["0|1", "1"], columns: ["01"], alphabet: "01" };
    const qbf = {
        type: "qbf",
        variables: 2,
        prefix: [
            ["a", 1],
            ["e", 2],
        ],
        clauses: [],
    };
    const cards = { type: "card-game", cards: ["#/o"] };
    for (const [puzzle, history, pattern] of [
        [
            regex,
            ["1", "1"],
            /:1:\d\d: move 2 of the history, "1", is illegal: column 1 reads "11", which does not match/,
        ],
        [regex, ["0", "01"], /column 1 has 1 empty cell, not 2/],
        [regex, ["2"], /2 is not in the alphabet/],
        [regex, ["0", "1", "", ""], /move 4 .* the game is already over/],
        [qbf, [2], /it is the turn of variable 1, so the move is 1 or -1/],
        [cards, ["turn"], /expected keep or flip/],
        [cards, ["keep", "keep"], /the game is already over/],
    ])
        for (const command of ["solve", "convert", "play"])
            refused([command, file({ ...puzzle, history })], pattern);
    refused(["solve", file("card-game\nhistory: keep flop\n#/o\no/#\n")], /:2:15: move 2/);
    refused(["solve", file({ ...regex, rows: "0" })], /the game has no size/);
});

test("a limit leaves a game unknown", () => {
    const random = new Random(6);
    const cards = times(300, () => times(2, () => times(700, () => "o")));
    for (let position = 0; position < 700; position++)
        for (const card of random
            .shuffled(cards.filter((_, i) => i % 2 === 0))
            .slice(0, 3)
            .concat(random.shuffled(cards).slice(0, 7)))
            if (card[0][position] === "o" && card[1][position] === "o")
                random.pick(card)[position] = "#";
    const puzzle = file({
        type: "card-game",
        cards: cards.map((card) => card.map((column) => column.join("")).join("/")),
    });
    const result = ask(["solve", "--strategy", "--time", "0.2", puzzle]);
    assert.deepEqual([result.status, result.exit], ["unknown", 3]);
});

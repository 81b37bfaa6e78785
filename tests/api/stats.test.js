// --stats, and the competitions' output.
import assert from "node:assert/strict";
import { test } from "node:test";
import { dimacs, pigeons } from "../oracles/dimacs.js";
import { minimax, models, randomCnf, randomQbf, satisfies } from "../oracles/formulas.js";
import { gameOf } from "../oracles/games.js";
import { stateCount } from "../oracles/rush.js";
import { ask, file, refused, run } from "../support/command.js";
import { Random, times } from "../support/random.js";

test("each search names its method and its counts, and changes nothing else", () => {
    for (const [line, method, count] of [
        ["solve hexagon.txt", "propagation"],
        ["count square.txt", /components|propagation/],
        ["solve regex-game.txt", "minimax", "positions"],
        ["hint traffic.txt", "breadth-first", "states"],
        ["solve formula.txt", "sat", "sat_calls"],
        ["count cards.txt", "components", "sat_calls"],
        ["solve card-game.txt", "abstraction-refinement", "decisions"],
        ["solve circuits/lock.aag", "bounded-model-checking", "cycles"],
        ["solve circuits/processor-fixed.aag", "induction", "cycles"],
        ["analyze teaching/crossing.txt", "breadth-first", "states"],
        ["verify words.txt examples/words-grid.txt", "none"],
    ]) {
        const args = line.replace(" ", " examples/").split(" ");
        const [{ stats, ...result }] = ask([...args, "--stats"]).results;
        assert.deepEqual([result], ask(args).results, line);
        assert.match(stats.method, new RegExp(method), line);
        assert.ok(
            stats.seconds > 0 &&
                stats.seconds < 60 &&
                stats.memory > 0 &&
                (!count || stats[count] > 0),
            line,
        );
    }
});

test("the counts are those of the search, also when a limit stops it or threads share it", () => {
    const board = run(["generate", "rush-hour", "--answer", "no", "--json"]).out;
    const { stats } = ask(["solve", "-", "--stats"], board);
    assert.equal(stats.states, stateCount(JSON.parse(board).board));

    const open = file({ type: "regex-crossword", rows: ["A+|B+", ".."], columns: ["..", ".."] });
    const guessed = ask(["solve", open, "--stats"]).stats;
    assert.ok(guessed.method === "backtracking" && guessed.decisions > 0);

    const [small, large] = [5, 8].map(
        (holes) => ask(["solve", file(pigeons(holes)), "--stats"]).stats,
    );
    assert.ok(large.conflicts > 10 * small.conflicts && large.memory > small.memory);
    const stopped = ask(["solve", file(pigeons(14)), "--stats", "--time", "0.3"]);
    assert.ok(
        stopped.status === "unknown" && stopped.stats.conflicts > 0 && stopped.stats.seconds >= 0.2,
    );
    const shared = ask([
        "solve",
        "examples/words.txt",
        "--stats",
        "--time",
        "0.5",
        "--threads",
        "2",
    ]).stats;
    assert.ok(shared.grids > 0 && shared.work > 0);
});

test("text with its statistics is still a solution", () => {
    for (const name of "hexagon.txt traffic.txt cards.txt formula.txt card-game.txt words.txt circuits/lock.aag".split(
        " ",
    )) {
        const { out } = run(["solve", `examples/${name}`, "--stats", "--time", "0.5"]);
        assert.match(out, /^ {2}# stats: seconds \d+\.\d{6}, memory \d+, method [a-z]/m);
        assert.equal(run(["verify", `examples/${name}`, "-"], out).status, 0, name);
    }
});

test("a formula is answered as the SAT competition asks", () => {
    const random = new Random(1);
    for (const formula of times(60, () => randomCnf(random, 11))) {
        const { status, out } = run(["solve", "-", "--competition", "--stats"], dimacs(formula));
        assert.match(out, /^s (UNSATISFIABLE\n|SATISFIABLE\n(v( -?\d+)+\n)*v( -?\d+)* 0\n)c .*\n$/);
        assert.equal(status, models(formula).length ? 10 : 20);
        if (status === 20) continue;
        const literals = out.match(/^v .*/gm).flatMap((line) => line.match(/-?\d+/g).map(Number));
        assert.ok(
            literals.length === formula.variables + 1 && satisfies(formula.clauses, literals),
        );
        assert.equal(run(["verify", file(formula), "-"], out).status, 0);
    }
    const stopped = run(["solve", file(pigeons(14)), "--competition", "--time", "0.2"]);
    assert.deepEqual([stopped.status, stopped.out.split("\n").at(-2)], [0, "s UNKNOWN"]);
    refused(["solve", "examples/traffic.txt", "--competition"], /is for formulas/);
    refused(["solve", "-", "--competition"], /-:1/, "p cnf x");
});

test("and a quantified one as QDIMACS asks", () => {
    const random = new Random(2);
    for (const formula of times(60, () => randomQbf(random, 6))) {
        const { status, out } = run(["solve", file(formula), "--competition"]);
        const holds = minimax(gameOf(formula), []) === 1;
        assert.match(
            out,
            new RegExp(
                `^s cnf ${Number(holds)} ${formula.variables} ${formula.clauses.length}\\n(V -?\\d+ 0\\n)*$`,
            ),
        );
        assert.equal(status, holds ? 10 : 20);
        assert.equal(run(["verify", file(formula), "-"], out).status, 0);
    }
});

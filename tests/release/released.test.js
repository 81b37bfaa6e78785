// What each release wrote must still open, and what it printed must still be there. The files under
// tests/released/ are never changed; see docs/compatibility.md.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { ask, file, parseLines, run } from "../support/command.js";

const RELEASES = path.resolve("tests/released");
const typeOf = (value) => (Array.isArray(value) ? "array" : typeof value);
const tried = [];

for (const release of fs.readdirSync(RELEASES)) {
    const at = (name) => path.join(RELEASES, release, name);
    const read = (name) => fs.readFileSync(at(name), "utf8");
    const cases = parseLines(read("cases.jsonl"));
    tried.push(...cases.map((entry) => entry.run));

    // `same` has the members whose values are settled, and `typed` those that a search may choose.
    test(`${release}: saved files open, and results keep their members`, () => {
        for (const { run: line, input, exit, same, typed = {} } of cases) {
            const args = line.split(" ").map((word) => (word.includes("/") ? at(word) : word));
            const answer = ask(args, input);
            const result = answer.results.at(-1);
            assert.equal(answer.exit, exit, `${line}: ${answer.err}`);
            if (exit < 2) assert.equal(answer.err, "", line);
            for (const [member, value] of Object.entries(same))
                assert.deepEqual(result[member], value, `${line}: ${member}`);
            for (const [member, type] of Object.entries(typed))
                assert.equal(typeOf(result[member]), type, `${line}: ${member}`);
        }
    });

    test(`${release}: every command keeps its options`, () => {
        for (const line of read("options.txt").trim().split("\n")) {
            const [command, ...options] = line.split(" ");
            const words = run([command, "--help"]).out.split(/\s/);
            for (const option of options) assert.ok(words.includes(option), `${command} ${option}`);
        }
    });

    if (fs.existsSync(at("shards")))
        test(`${release}: distinct shards merge`, () => {
            const { status, out } = run(["merge", at("shards/part-0"), at("shards/part-1")]);
            assert.deepEqual([status, out.match(/^cnf$/gm).length], [3, 3]);
        });

    if (!fs.existsSync(at("census"))) continue;
    test(`${release}: shards merge, and a census resumes`, () => {
        const merged = run(["merge", at("census/part-0"), at("census/part-1")]);
        assert.deepEqual(merged, run(["census", "--size", "4"]));
        const census = ["census", "--size", "4x5"];
        const checkpoint = file(read("census/4x5.checkpoint"));
        assert.deepEqual(run([...census, "--checkpoint", checkpoint]), run(census));
    });
}

test("every format and every reduction has a saved file", () => {
    const help = run(["--help"]).out.replace(/,\n +/g, ", ");
    const formats = [...help.matchAll(/Formats: (.*)/g)].flatMap((match) => match[1].split(", "));
    const names = [
        ...formats.map((format) => `.${format === "text" ? "txt" : format}`),
        ...ask(["reduce", "--list"]).results.map(({ name }) => `/${name}.txt`),
    ];
    for (const name of names)
        assert.ok(
            tried.some((line) => line.includes(name)),
            name,
        );
});

// A job's digest spells out its options, so their order must stay what it was in 1.0.
test("a shard made today belongs to the same job as one that 1.0 made", () => {
    for (const [job, line] of [
        [
            "9cb6ea52f7138b00",
            "generate rush-hour --size 5 --walls 1 --moves 3 --max-moves 9 --count 2 --seed 3",
        ],
        ["2e9a40eb83297e3d", "census --size 4 --walls 1"],
        [
            "ee26fc9869843c37",
            "generate regex-crossword --size 2 --hexagon --alphabet ABC --difficulty easy",
        ],
        ["243f59d25c62e45a", "generate cnf --variables 4 --clauses 5 --answer any --format json"],
    ]) {
        const shard = file("");
        run([...line.split(" "), "--shard", "0/2", "-o", shard]);
        assert.equal(JSON.parse(fs.readFileSync(`${shard}.receipt`, "utf8")).job, job, line);
    }
});

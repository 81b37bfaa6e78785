// Small files of kinds that people really bring, each with what it must give.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";

import { ask, parseLines } from "../support/command.js";

const FOLDER = "tests/fixtures/reports";

// Where a message will do in place of an answer: the cause that it must name.
const CAUSES = [
    [/^cars-/, /in no known format: it looks like a list of Rush Hour cars; write/],
    [/^framed-/, /in no known format: it looks like a Rush Hour board in digits or in a frame/],
    [/^pddl-/, /in no known format: it looks like a planning problem in PDDL/],
    [/^word-sentence/, /in no known format: it looks like words with their clues/],
    [/^deakin/, /in no known format: .* Crozzle course at Deakin/],
    [/^xor-lines/, /:5:1: .*DIMACS with XOR lines/],
    [/^tight-v/, /"PvQ" is taken as the name of one variable/],
    [/^caret/, /:1:9: \^ means AND to some and XOR to others/],
    [
        /^regex-(sized|bare)/,
        /in no known format: it looks like a bare list of regex crossword clues/,
    ],
    [/^cut-short/, /:3:1: warning: the last clause does not end with 0; if the file is cut short/],
    [/^broken-json/, /:1:46: broken JSON: ',' or ']' expected/],
    [/^no-moves/, /there are no moves here/],
    [/^slashes/, /the slashes around it as plain characters/],
    [/^header-typo/, /slip in its first line, "regex-crosword"; write "regex-crossword"/],
];

const cases = parseLines(fs.readFileSync(`${FOLDER}/expected.jsonl`, "utf8"));
for (const { file, args, want, expect = {}, mentions = "" } of cases)
    test(`${file}: ${want}`, () => {
        const [command, ...operands] = [...args, file];
        const answer = ask([command, ...operands.map((name) => `${FOLDER}/${name}`)]);
        assert.equal(answer.results.length, 1);
        assert.ok(answer.err.includes(mentions), answer.err);
        if (want === "refusal") assert.equal(answer.exit, 2);
        if (want === "answer" || want === "warning")
            for (const [member, value] of Object.entries(expect))
                assert.deepEqual(answer[member], value, member);
        else assert.match(answer.err, CAUSES.find(([name]) => name.test(file))[1]);
    });

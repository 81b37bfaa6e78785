// The matcher, the unroller, the filter and the diagrams, each against Node's RegExp.
import assert from "node:assert/strict";
import test from "node:test";

import { drive } from "../support/command.js";
import { Random, times } from "../support/random.js";
import { allTexts, isValid, randomPattern, wholeLine } from "../oracles/regexes.js";

// Returns how many pairs matched and how many did not.
function compare(cases) {
    const seen = [0, 0];
    drive("regex_driver", cases).forEach((answer, i) => {
        const { pattern, texts } = cases[i];
        assert.equal(!answer.error, isValid(pattern), `/${pattern}/ ${answer.error}`);
        if (answer.error) return;
        const regex = wholeLine(pattern);
        texts.forEach((text, j) => {
            const expected = Number(regex.test(text));
            const verdicts = answer.verdicts[j];
            const where = `/${pattern}/ on ${JSON.stringify(text)}`;
            assert.deepEqual(verdicts, Array(text ? 4 : 1).fill(expected), where);
            seen[expected]++;
        });
    });
    return { matched: seen[1], missed: seen[0] };
}

// Random texts seldom match, so some are picked from those that do.
function withTexts(random, pattern, pool, count) {
    const regex = isValid(pattern) ? wholeLine(pattern) : /(?!)/;
    const tried = times(150, () => random.pick(pool));
    const matching = tried.filter((text) => regex.test(text)).slice(0, count / 2);
    return { pattern, texts: [...matching, ...tried].slice(0, count) };
}

const textsUpTo = (characters, most) =>
    times(most + 1, (length) => allTexts([...characters], length)).flat();

test("groups, backreferences, loops and lookarounds", () => {
    const random = new Random(1);
    const pool = [...textsUpTo("ab-", 4), ...textsUpTo("ab", 6)];
    const atoms = ["a", "a", "b", ".", ".", "[ab]", "[^a]", "-", "\\w"];
    const cases = times(12000, () => withTexts(random, randomPattern(random, atoms), pool, 10));
    const { matched, missed } = compare(cases);
    assert.ok(matched > 25000 && missed > 25000 && matched + missed >= 100000);
});

test("characters outside ASCII, as UTF-16 units", () => {
    const random = new Random(2);
    const pool = textsUpTo("aé😀😎🨀", 3);
    const atoms = ["a", "é", "😀", ".", ".", "..", "[😀😎]", "\\uD83D", "\\ude00", "\\W", "[^é]"];
    const cases = times(4000, () => withTexts(random, randomPattern(random, atoms, 2), pool, 10));
    assert.ok(compare(cases).matched > 5000);
});

test("escapes, classes, legacy forms and syntax errors", () => {
    const random = new Random(3);
    const pieces = [
        ..."ab-^$.*+?|(){}[][]\\\\\\,0127<>kcxu/ é",
        ...String.raw`\d \D \s \S \w \W \b \B \t \n \v \f \r \0 \1 \2 \8 \01 \101 \400 \cA \c1 \c_
            \x41 \x4 \u0041 \u{41} \p{L} \k<a> (?<a> (?<é$> (?<1> (?<\u0061> (?: (?= (?! (?<= (?<!
            [^ [a-c] [\d-a] [\b] [c-a] {1} {1,} {,1} {2,1} {0,1}? {99999999999} \- \] \A`.split(
            /\s+/,
        ),
    ];
    const characters = "abA-^018 _\\ckxu{}],/<>é\t\n\v\f\r\b\0\x01\x02\x11\x1f\u00a0\u2028\ufeff";
    const pool = [...textsUpTo(characters, 1), ...times(1500, () => "")].map(
        (text) => text || times(random.between(0, 3), () => random.pick(characters)).join(""),
    );
    const cases = times(30000, () => {
        const pattern = times(random.between(1, 5), () => random.pick(pieces)).join("");
        const { texts } = withTexts(random, pattern, pool, 4);
        return { pattern, texts: [...texts, pattern.replaceAll("\\", ""), pattern] };
    });
    assert.ok(cases.filter(({ pattern }) => !isValid(pattern)).length > 5000);
    assert.ok(compare(cases).matched > 3000);
});

test("each class has exactly JavaScript's members", () => {
    const texts = times(0x3100, (code) => String.fromCharCode(code)).concat("\ufeff", "\uffff");
    const patterns = ["\\s", "\\W", "\\d", ".", "[^]", "\\b."];
    assert.ok(compare(patterns.map((pattern) => ({ pattern, texts }))).matched > 0);
});

test("cases where engines differ", () => {
    const patterns = String.raw`(?=(a+?))\1b* (?=(a*))\1a (?=(a|ab))\1b? ..(?<=\1(.)) ..(?<=(.)\1)
        (?:(a)|b)*\1 (a*)*\1 (a*)+\1b (a\1)+ \1(a) (?!(a))\1. (?=(a))?\1. (?=(a)){1}\1 (|a)+\1
        .*(?<=(a*)(a*))\2 (?:(?=(a))a|b)*\1 (a?){30}b\1 (?=(?:(a)|b?){9})\1.*`.split(/\s+/);
    const texts = textsUpTo("ab", 5);
    assert.ok(compare(patterns.map((pattern) => ({ pattern, texts }))).matched > 50);
});

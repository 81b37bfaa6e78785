// How generated clues compare with people's. Usage: node bench/clues.js PUZZLES_BY_PEOPLE WORD_LIST
import fs from "node:fs";
import {
    GADGETRY,
    duration,
    gadgetry,
    printHeader,
    printRow,
    runOnce,
    verdict,
    write,
} from "./measure.js";

const [people, wordList] = process.argv.slice(2);

const PUZZLES = 20;
const THEMES = [
    "red green blue amber violet ochre cyan pink grey brown ivory olive scarlet indigo",
    "cat dog horse sheep goat mouse otter zebra tiger lion camel bison llama badger",
    "paris rome oslo lima cairo delhi tokyo berlin madrid vienna dublin quito",
    "stack heap queue byte loop array cache thread kernel parser token socket",
].map((theme) => theme.toUpperCase().split(" "));

/** A class, a repeated group or a bare choice, and nothing else. */
const ONE_IDEA = /^(\[(\\.|[^\]])*\]|\([^()]*\))([*+]|\{[\d,]+\})$/;

const ENGLISH = new Set(fs.readFileSync(wordList, "utf8").match(/^[a-z]{4,}$/gm));

/** @param {string} clue */
const hasEnglishWord = (clue) =>
    (clue.replace(/\\./g, " ").match(/[A-Z]+/gi) ?? []).some((run) =>
        ENGLISH.has(run.toLowerCase()),
    );

/**
 * @param {string} lines puzzles in our JSON form
 * @returns {string[]}
 */
const cluesIn = (lines) =>
    lines
        .trim()
        .split("\n")
        .flatMap((line) => Object.values(JSON.parse(line)).filter(Array.isArray).flat(2))
        .filter((clue) => clue && typeof clue === "string");

/**
 * @param {string[]} clues
 * @param {(clue: string) => boolean} test
 */
const share = (clues, test) => (100 * clues.filter(test).length) / clues.length;

/** @param {string[]} clues */
const meanSize = (clues) => clues.join("").length / clues.length;

/**
 * @param {string} name
 * @param {string[]} clues
 * @param {string[]} rest
 */
const printFigures = (name, clues, ...rest) =>
    printRow(
        name,
        clues.length,
        meanSize(clues).toFixed(1),
        `${share(clues, (clue) => ONE_IDEA.test(clue)).toFixed(0)}%`,
        `${share(clues, hasEnglishWord).toFixed(0)}%`,
        ...rest,
    );

printHeader(
    "Clues",
    "How many",
    "Characters",
    "One idea",
    "An English word",
    "A theme word",
    "Median time",
    "Target",
);
printFigures("By people", cluesIn(gadgetry("convert", people, "--quiet")), "", "", "");
for (const shape of ["--hexagon --size 7", "--size 5"])
    for (const level of ["easy", "medium", "hard"]) {
        const made = Array.from({ length: PUZZLES }, (_, seed) => {
            const theme = THEMES[seed % THEMES.length];
            const options = `${shape} --difficulty ${level} --seed ${seed} --threads 1 --json`;
            const { output, seconds } = runOnce(
                [
                    GADGETRY,
                    "generate",
                    "regex-crossword",
                    ...options.split(" "),
                    "--theme",
                    write("theme", theme.join("\n")),
                ],
                100,
            );
            const clues = cluesIn(output);
            return {
                clues,
                seconds,
                themed: share(clues, (clue) => theme.some((word) => clue.includes(word))),
            };
        });
        const clues = made.flatMap((puzzle) => puzzle.clues);
        const themed = made.reduce((sum, puzzle) => sum + puzzle.themed, 0) / PUZZLES;
        const median = made.map(({ seconds }) => seconds).sort((a, b) => a - b)[PUZZLES / 2];
        const isMet =
            meanSize(clues) <= 14 &&
            themed >= 15 &&
            median < 3 &&
            share(clues, (clue) => ONE_IDEA.test(clue)) >= 25;
        printFigures(
            `\`${shape}\`, ${level}`,
            clues,
            `${themed.toFixed(0)}%`,
            duration(median),
            shape.includes("hexagon") ? verdict("14 characters, 25%, 15%, 3 s", isMet) : "",
        );
    }

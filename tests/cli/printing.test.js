// PDF and PNG, read back with poppler's tools.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { GADGETRY, ask, file, refused, run, scratch } from "../support/command.js";
import { render, select, texts } from "../support/svg.js";

const tool = (name, ...args) => execFileSync(name, args, { encoding: "utf8" });

function print(name, ...args) {
    const where = path.join(scratch, name);
    const { status, err } = run(["render", ...args, "-o", where]);
    assert.deepEqual([status, err], [0, ""]);
    return where;
}

const pagesOf = (pdf) =>
    tool("pdftotext", "-raw", pdf, "-").replace(/\s*\n/g, " ").split("\f").slice(0, -1);
const DECK = file(run("generate rush-hour --deck --count 11 --max-moves 15".split(" ")).out);

test("a sheet has its paper, title, rules and grade, and the answer apart", () => {
    const title = '<b> & "Co"';
    const pdf = print("one.PDF", "examples/hexagon.txt", "--solved", "--title", title);
    assert.match(tool("pdfinfo", pdf), /\(A4\)/);
    const [puzzle, answer, ...rest] = pagesOf(pdf);
    assert.ok(puzzle.startsWith(title) && answer.startsWith(`Answers: ${title}`) && !rest.length);
    assert.match(puzzle, /every line matches the whole of its clue.*Honeycomb \(easy\)/);
    assert.match(answer, /stands for a space.*T H E/);
    assert.doesNotMatch(puzzle, /T H E/);
    const form = print("form.pdf", "examples/words.txt", "--paper", "letter");
    assert.match(tool("pdfinfo", form), /\(letter\)/);
    assert.match(pagesOf(form).join("\f"), /^Crozzle .*Z.64.*ZEPHYR.*Name.*Score claimed *$/);
});

test("each card has its own moves on its back", () => {
    assert.equal(pagesOf(print("deck.pdf", DECK, "--solved")).length, 4);
    assert.equal(pagesOf(print("fronts.pdf", DECK)).length, 2);
    const solutions = ask(["solve", DECK]).results.map(({ solution }) => solution);
    for (const paper of ["a4", "letter"]) {
        const sheet = render([DECK, "--solved", "--paper", paper]);
        const [{ width, height }] = select(sheet, ".page");
        const frames = sheet.children.filter(({ tag }) => tag === "svg");
        const on = (parity) => frames.filter(({ y }) => Math.floor(y / height) % 2 === parity);
        const [fronts, backs] = [on(0), on(1)];
        assert.deepEqual(
            backs.map((back) => texts(back, ".letter")),
            solutions,
        );
        fronts.forEach((front, i) => {
            const back = backs[i];
            assert.ok(Math.abs(front.x + front.width / 2 + back.x + back.width / 2 - width) < 4);
            assert.ok(Math.abs(back.y - height - front.y) < 100 && back.height < 640);
        });
        assert.equal(select(sheet, ".cut").length, 4);
        assert.deepEqual(
            texts(sheet).filter((text) => /^\w+, \d+ moves$/.test(text)),
            solutions.map(({ length }) => `${length < 12 ? "easy" : "medium"}, ${length} moves`),
        );
    }
});

test("a PNG is the picture, enlarged", () => {
    const bytes = fs.readFileSync(print("one.png", "examples/traffic.txt"));
    assert.equal(bytes.toString("latin1", 1, 4), "PNG");
    assert.equal(
        bytes.readUInt32BE(16),
        Math.ceil(2.5 * ask(["render", "examples/traffic.txt"]).width),
    );
    assert.ok(run(["render", "examples/traffic.txt", "--format", "pdf"]).out.startsWith("%PDF"));
});

test("without a converter that works, the old file stays and nothing is left behind", () => {
    const folder = fs.mkdtempSync(path.join(scratch, "folder"));
    const [old, programs] = [
        path.join(folder, "old.pdf"),
        fs.mkdtempSync(path.join(scratch, "bin")),
    ];
    fs.writeFileSync(old, "old");
    for (const message of [/install the package librsvg2-bin/, /could not write the pdf/]) {
        const env = { ...process.env, PATH: programs, TMPDIR: folder };
        const done = spawnSync(GADGETRY, ["render", DECK, "-o", old], { env, encoding: "utf8" });
        assert.match(done.stderr, message);
        assert.deepEqual(
            [done.status, fs.readdirSync(folder), fs.readFileSync(old, "utf8")],
            [2, ["old.pdf"], "old"],
        );
        fs.writeFileSync(
            path.join(programs, "rsvg-convert"),
            '#!/bin/sh\necho half\n[ "$1" = --version ]\n',
            { mode: 0o755 },
        );
    }
    refused(["render", file("nonsense?"), "-o", old], /no known format/);
    refused(["render", DECK, "--paper", "a3"], /a4 or letter/);
    refused(["render", DECK, "--format", "gif"], /svg, pdf or png/);
    refused(["render", DECK, "--json", "-o", old], /only svg with --json/);
    assert.equal(fs.readFileSync(old, "utf8"), "old");
});

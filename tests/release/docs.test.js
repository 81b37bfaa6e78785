// Every `console` block in the manual is run, and must print what it shows.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { OTHER_CADICAL, SANITIZED, run } from "../support/command.js";
import { PAGES, blocks, commandNames, installed, shell, workplace } from "../support/manual.js";

// Where there are several solutions, the manual shows those of Debian's CaDiCaL.
const settled = (text) => (OTHER_CADICAL && text.startsWith("solved\n") ? "solved" : text);

// scripts/test --python runs that page's, with the package installed.
const commandsOf = (page) => (page === "docs/python.md" ? [] : blocks(page, "console"));

for (const page of PAGES) {
    const needsLibrary = page.endsWith("library.md");
    test(page, { skip: needsLibrary && SANITIZED }, () => {
        const cwd = workplace();
        for (const block of commandsOf(page))
            for (const [, command, shown] of block.matchAll(/^\$ (.*)\n((?:(?!\$ ).*\n)*)/gm)) {
                const script = command.replace(/^scripts\/run/, "gadgetry");
                const { stdout, stderr } = shell(script, cwd, needsLibrary ? installed().env : {});
                assert.equal(settled(stderr + stdout), settled(shown), command);
            }
        const text = fs.readFileSync(page, "utf8");
        for (const [, link] of text.matchAll(/(?:\]\(|src=")(?!https?:)([^)#"]+)/g))
            assert.ok(fs.existsSync(path.join(path.dirname(page), link)), link);
    });
}

test("the guide's C is that of the example", () => {
    const example = fs.readFileSync("examples/library/prove.c", "utf8");
    assert.deepEqual(blocks("docs/library.md", "c"), [example]);
});

test("the teachers' Python is that of the example", () => {
    const example = fs.readFileSync("examples/teaching/blocker_last.py", "utf8");
    assert.deepEqual(blocks("docs/teaching.md", "python"), [example.split('"""\n\n')[1]]);
});

test("the README lists every page", () => {
    const readme = fs.readFileSync("README.md", "utf8");
    for (const page of PAGES.filter((name) => path.dirname(name) === "docs"))
        assert.ok(readme.includes(`](${page})`), page);
});

test("the example in each command's help works, and the help fits a terminal", () => {
    const cwd = path.join(workplace(), "examples");
    for (const name of commandNames()) {
        const help = run([name, "--help"]).out;
        const { status, stderr } = shell(/^Example: (.*)/m.exec(help)[1], cwd);
        assert.deepEqual([status, stderr], [0, ""], name);
        assert.doesNotMatch(help, /.{81}/);
    }
});

test("the manual mentions every option", () => {
    const manual = PAGES.map((page) => fs.readFileSync(page, "utf8")).join("");
    for (const option of run(["--help"]).out.match(/--[a-z-]+/g))
        assert.match(manual, new RegExp(`${option}(?![a-z-])`));
});

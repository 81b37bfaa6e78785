// Every `console` block in the manual is run, and must print what it shows.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { GADGETRY, scratch } from "./support/command.js";

const pagesIn = (folder) =>
    fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
        const where = path.join(folder, entry.name);
        return entry.isDirectory() ? pagesIn(where) : where.endsWith(".md") ? [where] : [];
    });

const env = { ...process.env, PATH: `${path.dirname(GADGETRY)}:${process.env.PATH}` };

for (const page of ["README.md", ...pagesIn("docs")]) {
    const text = fs.readFileSync(page, "utf8");
    test(page, () => {
        const cwd = fs.mkdtempSync(path.join(scratch, "page"));
        fs.symlinkSync(path.resolve("examples"), path.join(cwd, "examples"));
        for (const [, block] of text.matchAll(/```console\n(.*?)```/gs))
            for (const [, command, shown] of block.matchAll(/^\$ (.*)\n((?:(?!\$ ).*\n)*)/gm)) {
                const script = command.replace(/^scripts\/run/, "gadgetry");
                const { stdout, stderr } = spawnSync("bash", ["-c", script], {
                    cwd,
                    env,
                    encoding: "utf8",
                });
                assert.equal(stderr + stdout, shown, command);
            }
        for (const [, link] of text.matchAll(/\]\((?!https?:)([^)#]+)[^)]*\)/g))
            assert.ok(fs.existsSync(path.join(path.dirname(page), link)), link);
    });
}

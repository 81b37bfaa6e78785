// scripts/layers, on trees of one include each.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { scratch } from "../support/command.js";

function allows(from, header) {
    const tree = fs.mkdtempSync(path.join(scratch, "tree"));
    for (const folder of ["src", "cli", path.dirname(from)])
        fs.mkdirSync(path.join(tree, folder), { recursive: true });
    fs.writeFileSync(path.join(tree, from), `#include "${header}"\n`);
    return spawnSync("scripts/layers", [tree]).status === 0;
}

test("an include may point down, or stay in its folder", () => {
    for (const [from, header] of [
        ["src/api/a.c", "base/runtime/scope.h"],
        ["src/puzzles/rush/solver/a.c", "puzzles/rush/model.h"],
        ["src/puzzles/cards/a.c", "puzzles/boolean/boolean.h"],
        ["cli/a.c", "gadgetry.h"],
    ])
        assert.ok(allows(from, header), `${from} ${header}`);
});

test("it may not point up or sideways, or from the command into the library", () => {
    for (const [from, header] of [
        ["src/base/a.c", "io/text.h"],
        ["src/puzzles/rush/a.c", "play/match.h"],
        ["src/puzzles/rush/a.c", "puzzles/crozzle/model.h"],
        ["src/puzzles/boolean/a.c", "puzzles/cards/model.h"],
        ["src/logic/a.c", "regex/parse/syntax.h"],
        ["src/unranked/a.c", "io/text.h"],
        ["src/io/a.c", "../api/job.h"],
        ["cli/a.c", "io/text.h"],
    ])
        assert.ok(!allows(from, header), `${from} ${header}`);
});

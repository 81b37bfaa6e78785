// Gives each fuzz target its seeds, so that the targets keep up with the library.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import path from "node:path";
import { test } from "node:test";
import { SEEDS } from "./seeds.js";
import { file, GADGETRY } from "../support/command.js";

const replay = path.join(path.dirname(GADGETRY), "tests", "fuzz_replay");

for (const [target, makeSeeds] of Object.entries(SEEDS))
    test(target, () => {
        const files = makeSeeds().map((seed) => file(seed));
        const done = spawnSync(replay, [`--target=${target}`, ...files], { encoding: "utf8" });
        assert.equal(done.status, 0, done.stderr);
    });

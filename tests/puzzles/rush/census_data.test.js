// The census against the rows of Michael Fogleman's enumerator.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { comparableRows } from "../../oracles/census.js";
import { run, sharedData } from "../../support/command.js";

const folder = sharedData("rush");

for (const size of ["4x4", "5x5"])
    test(`the ${size} census has Fogleman's rows`, () => {
        assert.deepEqual(
            comparableRows(run(["census", "--size", size]).out),
            comparableRows(fs.readFileSync(`${folder}/census-${size}.txt`, "utf8")),
        );
    });

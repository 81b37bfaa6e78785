// How the built page responds on a compiled board of over 50,000 cars. Usage: node bench/page.js
/// <reference lib="dom" />
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { GADGETRY, duration, printHeader, printRow } from "./measure.js";

const PAGE = "build/gadgetry.html";
const request = ["generate", "cnf", "--variables", "7", "--clauses", "17"];
const formula = execFileSync(GADGETRY, request);
const executablePath =
    process.env.CHROMIUM ??
    execFileSync("sh", ["-c", "command -v chromium-headless-shell"]).toString().trim();
const browser = await chromium.launch({ executablePath });
const page = await browser.newPage({ viewport: { width: 1280, height: 900 } });
const board = page.locator(".viewport");
const settled = page.locator('main[aria-busy="false"] > [aria-busy="false"]');

/**
 * Prints how long the work takes, and the gaps between the frames that were drawn meanwhile.
 * @param {string} name
 * @param {() => Promise<unknown>} work
 */
async function watch(name, work) {
    const frames = await page.evaluateHandle(() => {
        const record = { times: [performance.now()], isOver: false };
        const note = () => {
            record.times.push(performance.now());
            if (!record.isOver) requestAnimationFrame(note);
        };
        requestAnimationFrame(note);
        return record;
    });
    await work();
    const times = await frames.evaluate((record) => {
        record.isOver = true;
        return [...record.times, performance.now()];
    });
    const gaps = times.slice(1).map((time, i) => (time - times[i]) / 1000);
    gaps.sort((a, b) => a - b);
    const total = gaps.reduce((a, b) => a + b);
    printRow(name, ...[total, gaps[gaps.length >> 1], gaps[gaps.length - 1]].map(duration));
}

/** @param {number} notches Of the wheel, before the board is dragged about. */
async function zoomAndPan(notches) {
    await page.mouse.move(800, 450);
    for (let i = 0; i < notches; i++) await page.mouse.wheel(0, -100);
    await page.mouse.down();
    await page.mouse.move(600, 300, { steps: 60 });
    await page.mouse.up();
}

await page.goto(`${pathToFileURL(PAGE)}#prove`);
await page.getByLabel("Compiled to").selectOption("rush-hour");
await settled.waitFor();
printHeader("Action", "Takes", "Median frame", "Longest frame");
await watch("Open and compile the formula", async () => {
    const file = { name: "formula.cnf", mimeType: "text/plain", buffer: formula };
    await page.locator("input[type=file]").setInputFiles(file);
    await settled.waitFor();
});
const size = /[\d,]+ cars/.exec((await page.locator(".score").textContent()) ?? "");
await watch("Slide one car", async () => {
    await board.press("Space");
    for (const key of ["ArrowUp", "ArrowLeft", "ArrowDown", "ArrowRight"]) await board.press(key);
    await page.getByText("1 move").waitFor();
});
await watch("Play out a solution", async () => {
    await page.getByText("Watch a solution").click();
    await page.getByText("Solved!").waitFor();
});
await watch("Zoom in 5 times, and pan", () => zoomAndPan(4));
await watch("Zoom in 26 times, and pan", () => zoomAndPan(4));
console.log(`\n${size}; the page has ${fs.statSync(PAGE).size} bytes.`);
await browser.close();

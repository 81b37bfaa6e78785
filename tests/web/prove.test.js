// Compiling formulas, and playing the tiles.
import assert from "node:assert/strict";
import fs from "node:fs";
import { closeBrowserAfterwards, pageTest } from "../support/browser.js";
import { ask, run } from "../support/command.js";

closeBrowserAfterwards();

async function replacingBoard(user, act) {
    const old = await user.board.elementHandle();
    await act();
    await old.waitForElementState("hidden");
}

const compile = (user, formula) =>
    replacingBoard(user, async () => {
        await user.field("Formula").fill(formula);
        await user.click("Compile");
    });
const choose = (user, name) => replacingBoard(user, () => user.click(name));

pageTest("setting the variables plays out the solution of every puzzle", "#prove", async (user) => {
    await compile(user, "(p | q) & !p");
    for (const target of [
        "Cards",
        "Regex crossword",
        "Crozzle",
        "Rush Hour, as a circuit",
        "Rush Hour, with walls",
        "Rush Hour, with walls, as a circuit",
        "Rush Hour",
    ]) {
        await choose(user, target);
        await user.click("p");
        await user.told("(!p) is false");
        await user.click("p = true");
        await user.click("q");
        await user.told("Solved!");
        await user.sees(".meaning", "p=false q=true");
    }
});

pageTest("pointing at a variable or a clause lights its gadget", "#prove", async (user) => {
    await user.button("b").hover();
    assert.match(await user.board.getAttribute("data-lit"), /^b: /);
    await user.view.locator('code[data-clause="2"]').hover();
    assert.equal(await user.board.getAttribute("data-lit"), "clause 3, (!b | !c)");
    await choose(user, "Cards");
    const lit = () => user.board.locator("g:has(> .lit) > title").allTextContents();
    await user.button("c").focus();
    assert.deepEqual(await lit(), ["c"]);
    await user.view.locator('code[data-clause="0"]').hover();
    assert.deepEqual(await lit(), ["clause 1, (a | b)"]);
});

pageTest("a puzzle solved by hand shows the assignment that it means", "#prove", async (user) => {
    await compile(user, "p & !q");
    await choose(user, "Cards");
    for (const [card, way] of ["Flip", "Flip", "Keep"].entries()) {
        await user.board.locator(`[data-card="${card}"]`).click();
        await user.click(way);
    }
    await user.told("Solved!");
    await user.sees(".meaning", "p=true q=false");
});

pageTest(
    "a false formula has no solution, and a broken one keeps the puzzle",
    "#prove",
    async (user) => {
        await choose(user, "Unsatisfiable");
        await user.click("Watch a solution");
        await user.told("cannot be true");
        await user.click("Solve");
        await user.told("There is no solution.");
        await user.field("Formula").fill("a & (b |");
        await user.field("Formula").press("Enter");
        await user.sees(".error", "formula:1:");
        assert.equal(await user.field("Formula").inputValue(), "a & (b |");
        await user.sees(".score", "cars");
    },
);

pageTest("a quantified formula becomes a circuit or a game", "#prove", async (user) => {
    await choose(user, "Quantified");
    await user.click("Watch a solution");
    await user.told("Solved!");
    await compile(user, "forall a (a)");
    await user.click("Watch a solution");
    await user.view.locator('.status[data-tone="bad"]').waitFor();
    await choose(user, "Card game");
    while (await user.button("Keep").isVisible()) {
        const before = await user.view.locator(".words").textContent();
        await user.click("Keep");
        await user.view.locator(".words").filter({ hasNotText: before }).waitFor();
    }
    await user.told("Spoil wins.");
});

pageTest("a circuit of 50,000 cars is zoomed, panned and played out", "#prove", async (user) => {
    const request = ["generate", "cnf", "--variables", "7", "--clauses", "17"];
    await replacingBoard(user, () => user.choose(run(request).out, "formula.cnf"));
    const cars = /([\d,]+) cars/.exec(await user.view.locator(".score").textContent())[1];
    assert.ok(Number(cars.replace(",", "")) >= 50000, cars);
    const view = async () => (await user.board.getAttribute("data-view")).split(" ").map(Number);
    const [, , fitted] = await view();
    await user.board.hover();
    for (let i = 0; i < 5; i++) await user.page.mouse.wheel(0, -100);
    await user.view.locator(".zoomed").waitFor();
    const [, top, scale] = await view();
    assert.ok(scale > fitted);
    await user.board.press("Shift+ArrowDown");
    assert.ok((await view())[1] > top);
    await user.click("Watch a solution");
    await user.told("Solved!");
    const saved = await user.download();
    const { progress } = JSON.parse(fs.readFileSync(saved, "utf8"));
    assert.equal(ask(["verify", saved, "-"], progress.join(" ")).valid, true);
});

pageTest("a tile's ports light as they open", "#tiles", async (user) => {
    await user.sees(".ports li", "north input: closed");
    await user.drag([1, 7], [0, 7]);
    await user.sees(".ports .open", "north input");
    await user.sees(".ports li", "south output: closed");
    await user.click("Solve");
    await user.sees(".ports .open", "south output");
    const listed = /the tiles are (.*)/.exec(run(["generate", "rush-hour", "--tile", "?"]).err)[1];
    for (const tile of listed.split(", ")) {
        await user.click(tile);
        await user.sees("h2", tile);
    }
});

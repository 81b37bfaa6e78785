// Compiling formulas and circuits.
import assert from "node:assert/strict";
import fs from "node:fs";
import { closeBrowserAfterwards, pageTest } from "../support/browser.js";
import { ask, run } from "../support/command.js";

closeBrowserAfterwards();
const choose = (user, name) => user.selects("Compiled to", name);
const clausesOf = async (user) => (await user.settled(), user.texts("code[data-clause]"));
async function change(user, variable) {
    await user.view.locator(`button[data-variable="${variable}"]`).dispatchEvent("click");
    await user.settled();
}

// A canvas names the regions that it marks, and a picture has a title beside each.
const marked = async (user, attribute, look) =>
    (await user.board.getAttribute(attribute)) ??
    (await user.board.locator(`g:has(> .${look}) > title`).allTextContents()).join("; ");

pageTest(
    "values are laid on every puzzle, up to the clause that blocks them",
    "#prove",
    async (user) => {
        await user.fills("Formula", "(p | q) & (!p | !q)");
        const targets = await user.field("Compiled to").locator("option").allTextContents();
        assert.equal(targets.length, 8);
        for (const target of targets) {
            await choose(user, target);
            await change(user, 1);
            await change(user, 2);
            assert.deepEqual(await clausesOf(user), ["(p | q) ✓", "(!p | !q) ✗"], target);
            await user.sees(".meaning", "p = true, q = true. Clause 2, (!p | !q), is false");
            assert.match(await marked(user, "data-blocked", "blocking"), /clause 2, \(!p \| !q\)/);
            await user.view.locator('code[data-clause="0"]').hover();
            assert.match(await marked(user, "data-lit", "pointed"), /clause 1, \(p \| q\)/, target);
            await change(user, 1);
            await user.told("Solved!");
            assert.deepEqual(await clausesOf(user), ["(p | q) ✓", "(!p | !q) ✓"], target);
            assert.equal(await marked(user, "data-blocked", "blocking"), "");
            await user.button("q = true").hover();
            assert.match(await marked(user, "data-lit", "pointed"), /^q\b/);
        }
    },
);

pageTest(
    "moves by hand tick the clauses, and outlast a click, a reload and a link",
    "#prove",
    async (user) => {
        await user.fills("Formula", "p & !q");
        await choose(user, "Cards");
        for (const [card, way] of ["Flip", "Flip", "Keep"].entries()) {
            await user.board.locator(`[data-card="${card}"]`).click();
            await user.does(way);
        }
        const link = await user.share("With my work");
        for (const act of [
            () => {},
            () => user.does("q = false", "Undo"),
            () => user.reload(),
            () => user.does("Restart").then(() => user.visit(link)),
        ]) {
            await act();
            await user.told("Solved!");
            assert.deepEqual(await clausesOf(user), ["(p) ✓", "(!q) ✓"]);
            await user.sees(".meaning", "p = true, q = false");
        }
    },
);

pageTest("the puzzle is always that of the text", "#prove", async (user) => {
    await user.fills("Formula", "a & b");
    await user.does("Watch a solution");
    await user.told("Solved!");
    await user.field("Formula").fill("a & !a");
    await user.does("Watch a solution");
    await user.sees(".table .words", "The formula is false for all values");
    await user.does("Solve");
    await user.told("There is no solution");
    await user.fills("Formula", "a & (b |");
    await user.reload();
    await user.sees(".error", "Line 1, column");
    assert.equal(await user.field("Formula").inputValue(), "a & (b |");
    assert.deepEqual([await user.board.count(), await clausesOf(user)], [0, []]);
    await user.does("Undo", "Undo");
    await user.told("Solved!");
});

pageTest("a quantified formula is true or false, as a board or a game", "#prove", async (user) => {
    await user.does("Quantified", "Watch a solution");
    await user.told("The formula is true, so the puzzle has a solution.");
    await user.told("Solved!");
    await choose(user, "Regex game, binary");
    await user.does("Watch a game");
    await user.told("Rose wins.");
    assert.match(
        (await user.texts("[data-variable]:is(button)")).join(),
        /∃ a = \w+,∀ b = \w+,∃ c = /,
    );
    assert.match(await user.letters(), /^[01]+$/);
    await user.fills("Formula", "forall a (a)");
    await choose(user, "Card game");
    await user.told("The formula is false, so Spoil can force a win.");
    while (await user.button("Keep").isVisible()) await user.does("Keep");
    await user.told("Spoil wins.");
    await choose(user, "Rush Hour");
    await user.does("Watch a solution");
    await user.sees(".table .words", "The formula is false, so the puzzle has no solution.");
});

pageTest("a formula that is too large is told so", "#prove", async (user) => {
    await choose(user, "Rush Hour, as a circuit");
    await user.open(
        run(["generate", "cnf", "--variables", "15", "--clauses", "60"]).out,
        "large.cnf",
    );
    await user.sees(
        ".error",
        /^This formula is too large to build here as “Rush Hour, as a circuit”/,
    );
    await choose(user, "Cards");
    assert.match((await clausesOf(user))[0], /^\(!?x\d+ \| !?x\d+ \| !?x\d+\)$/);
});

pageTest("the schematic's wires follow the cars", "#prove", async (user) => {
    await user.does("Schematic");
    await user.sees("svg text", "EXIT");
    await user.does("a = false");
    await user.sees("svg text", "a=1");
    await user.does("Watch a solution");
    await user.board.locator(".icon.lit").nth(4).waitFor();
});

pageTest("a circuit's registers change as the cars move", "#prove", async (user) => {
    await user.does("Counter");
    await user.told("The circuit goes bad in 8 cycles");
    await user.sees(".meaning", "The registers hold count=0.");
    const seen = await user.view.locator(".meaning").evaluateHandle((element) => {
        const seen = [];
        new MutationObserver(() => seen.push(element.textContent)).observe(element, {
            childList: true,
        });
        return seen;
    });
    await user.does("Watch a solution");
    await user.told("Solved!");
    assert.match((await seen.jsonValue()).join(), /The registers hold count=[1-6]\./);
    await user.sees(".meaning", "The registers hold count=7.");
    await user.does("Lock");
    await user.fills("Most cycles", "");
    await user.sees(".error", /^A circuit with inputs needs a number of cycles/);
});

pageTest("a circuit of 50,000 cars is zoomed, panned and played out", "#prove", async (user) => {
    const request = ["generate", "cnf", "--variables", "7", "--clauses", "17"];
    await choose(user, "Rush Hour");
    await user.open(run(request).out, "formula.cnf");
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
    await user.reload();
    const saved = await user.download();
    const { progress } = JSON.parse(fs.readFileSync(saved, "utf8"));
    assert.equal(ask(["verify", saved, "-"], progress.join(" ")).valid, true);
});

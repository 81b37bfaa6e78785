// Files, pasted text and addresses, good and bad.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import {
    ADDRESS,
    PAGE,
    closeBrowserAfterwards,
    example,
    fragmentFor,
    pageTest,
} from "../support/browser.js";

closeBrowserAfterwards();
const MARKUP = '<script>&"';
const KEPT = JSON.parse(fs.readFileSync("tests/released/1.1/page.json", "utf8"));

test("the page is under 4 MB", () => assert.ok(fs.statSync(PAGE).size < 4e6));

pageTest(
    "a file is read as the command reads it, and any of its puzzles chosen",
    "#make",
    async (user) => {
        const boards = "\ufeffooBoAABooooooooo\r\nAAoooooooooooooo\r\n";
        const [chooser] = await Promise.all([
            user.page.waitForEvent("filechooser"),
            user.click("Open"),
        ]);
        const buffer = Buffer.from(boards, "utf16le");
        await chooser.setFiles({ name: "boards.txt", mimeType: "text/plain", buffer });
        await user.notified("boards.txt has 2 puzzles");
        await user.judged("Takes 2 moves");
        await user.page.getByLabel("Puzzle in the file").selectOption({ index: 1 });
        await user.judged("Takes 1 move");
    },
);

pageTest(
    "Share offers the puzzle alone, and says that a file is of no use to others",
    "",
    async (user) => {
        await user.does("Solve");
        const alone = await user.share();
        await user.notified("the address will not work for others");
        const whole = await user.share("With my work");
        await user.reload();
        await user.told("Solved!");
        await user.does("Make", "Hexagon");
        const made = await user.share();
        for (const [fragment, words] of [
            [alone, "Fill the grid"],
            [whole, "Solved!"],
            [made, "Fill the grid"],
        ]) {
            await user.visit(fragment);
            await user.told(words);
            await user.sees("h2", "Honeycomb");
        }
    },
);

pageTest("the work of every tab can be shared, valid or not", "#make", async (user) => {
    for (const [tab, label, text] of [
        ["Make", "Puzzle text", "cnf\nß & !q"],
        ["Prove", "Formula", "ß & (!q"],
    ]) {
        await user.does(tab);
        await user.fills(label, text);
        const fragment = await user.share("With my work");
        await user.fills(label, "");
        await user.visit(fragment);
        assert.equal(await user.field(label).inputValue(), text);
    }
});

pageTest("the addresses that releases have made still open", "", async (user) => {
    for (const { address, shows } of KEPT.addresses) {
        await user.visit(address);
        await user.sees(...shows);
    }
});

pageTest("the work that releases have stored still opens", "", async (user) => {
    for (const { session, local, tabs } of KEPT.stores) {
        await user.page.evaluate(
            ([session, local]) => {
                for (const [store, items] of [
                    [sessionStorage, session],
                    [localStorage, local],
                ]) {
                    store.clear();
                    Object.assign(store, items);
                }
            },
            [session, local],
        );
        await user.reload();
        for (const [tab, shows] of Object.entries(tabs)) {
            await user.does(tab);
            await user.sees(...shows);
        }
    }
    await user.does("Play", "Undo");
    await user.sees(".score", "0 moves");
    await user.click("Recent");
    await user.notified("Kept");
});

pageTest(
    "a broken file or address says why, in the page's terms, and keeps the work",
    "",
    async (user) => {
        await user.cell(0, 0).click();
        await user.page.keyboard.type("TH");
        for (const [contents, words] of [
            ["rush-hour\nAA.B\n....\n", "bad.txt:2:4: row 1, column 4: car B has only one cell"],
            [fs.readFileSync("examples/no-size.json"), /^The puzzle has no .*; give it oneClose$/],
            [example("words-grid"), "a Crozzle grid without its words"],
            ["%PDF-1.4 \0", "bad.txt"],
        ]) {
            await user.open(contents, "bad.txt");
            await user.notified(words);
            assert.doesNotMatch(
                await user.page.locator(".notice:visible").textContent(),
                /--|puzzle:/,
            );
        }
        await user.click("Close");
        await user.paste("Dear all,\nthe meeting is at 10:30.");
        await user.notified("What you pasted is not a puzzle. Line 1");
        for (const [fragment, words] of [
            [KEPT.addresses[0].address.slice(0, -9), "damaged"],
            ["#play/2/abc", "later version"],
            ["#play/1/%%%", "damaged"],
            ["#nowhere", "names no part"],
            [fragmentFor("play", { puzzle: "{" }), /^Broken JSON/],
            [fragmentFor("play", { puzzle: 5 }), "damaged"],
            [fragmentFor("play", { puzzle: "cards\n#/o\n#/o", moves: '["9=keep"]' }), "is illegal"],
        ]) {
            await user.page.goto(ADDRESS + fragment);
            await user.notified(words);
            assert.equal(await user.letters(), "TH", fragment);
            await user.click("Close");
        }
        await user.reload();
        assert.equal(await user.letters(), "TH");
    },
);

pageTest("markup in a name or a clue stays text", "", async (user) => {
    const scripts = () => user.page.locator("script, img").count();
    const before = await scripts();
    const name = `${MARKUP}<img src=x onerror=alert(1)>`;
    const puzzle = JSON.stringify({
        type: "regex-crossword",
        name,
        rows: [MARKUP],
        columns: ["."],
    });
    await user.open(`${puzzle}\n${puzzle}`, "<img src=y>.json");
    await user.sees("h2", name);
    await user.sees("svg .clue", MARKUP);
    await user.sees(".clues code", MARKUP);
    await user.notified(name);
    await user.click("Recent");
    await user.sees(".recent", name, user.page);
    await user.click("Make");
    await user.board.waitFor();
    await user.choose(puzzle);
    await user.sees("h2", MARKUP);
    assert.equal(await user.field("row 1").inputValue(), MARKUP);
    await user.field("Puzzle text").fill(`{"type": ${JSON.stringify(MARKUP)}}`);
    await user.sees(".error", "<script>");
    assert.equal(await scripts(), before);
});

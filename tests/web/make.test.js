// Editing, files and addresses.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { ADDRESS, PAGE, User, closeBrowserAfterwards, pageTest } from "../support/browser.js";
import { ask } from "../support/command.js";

closeBrowserAfterwards();
const textOf = (user) => user.field("Puzzle text").inputValue();
const judged = (user, words) => user.sees(".facts li", words);
const MARKUP = '<script>&"';

async function shareWithFriend(user) {
    await user.click("Share");
    await user.notified("This address holds your work");
    const address = await user.page.getByLabel("Address to share").inputValue();
    const friend = new User(await user.page.context().newPage());
    await friend.visit(address.slice(ADDRESS.length));
    return friend;
}

test("the page is under 3 MB", () => assert.ok(fs.statSync(PAGE).size < 3e6));

pageTest("a typed tile is judged by its claim", "#make", async (user) => {
    const wire = "tile\ninputs: W\noutputs: E\nxxxxx\n<-><>\nxxxxx\nclaim: ";
    await user.field("Puzzle text").fill(`${wire}E -> W`);
    await judged(user, "Sealed, and the claim holds");
    await user.field("Puzzle text").fill(`${wire}W -> E`);
    await judged(user, "After 1 move, the claim is false with W open");
});

pageTest("the verdict follows each edit of a clue", "#make", async (user) => {
    await judged(user, "Several solutions");
    await user.field("row 1").fill("[BC]AT");
    await judged(user, "Unique solution");
    await judged(user, "Difficulty: easy");
    await user.field("column 1").fill("D..");
    await judged(user, "In conflict: row 1, column 1");
    await user.field("column 1").fill("(C");
    await user.sees(".error", /column 1/);
    assert.equal(await user.field("column 1").inputValue(), "(C");
    await user.field("column 1").fill("CAT");
    await judged(user, "Unique solution");
    assert.equal(ask(["solve", "--unique", await user.download()]).unique, true);
    await user.click("Add a row");
    await judged(user, "No solution");
    await user.click("Undo");
    await judged(user, "Unique solution");
    assert.match(fs.readFileSync(await user.download("Save picture"), "utf8"), /\[BC\]AT</);
    await user.click("Play it");
    await user.sees("svg .clue", "[BC]AT");
});

pageTest("cars are drawn, moved, walled in and erased", "#make", async (user) => {
    await user.field("Puzzle text").fill("rush-hour\n....\nAA..\n....\n....\n");
    await judged(user, "Takes 1 move");
    await user.drag([0, 2], [1, 2]);
    await judged(user, "Takes 2 moves");
    assert.match(await textOf(user), /\.\.B\.\nAAB\./);
    await user.drag([0, 2], [0, 1]);
    await user.sees(".error", /car [AB].*car [AB]/);
    assert.match(await textOf(user), /\.\.B\.\nAAB\./);
    await user.click("Walls");
    await user.drag([3, 2], [3, 2]);
    await judged(user, "No solution");
    await user.click("Erase");
    await user.drag([0, 2], [0, 2]);
    await judged(user, "Takes 1 move");
    await user.click("+ column");
    await user.page.waitForFunction(() =>
        /AA\.\.\.\n/.test(document.querySelector("textarea").value),
    );
});

pageTest("every other type gets a verdict", "#make", async (user) => {
    await user.click("Formula");
    await judged(user, "3 solutions");
    await user.click("Cards");
    await judged(user, `${ask(["count", "examples/cards.txt"]).count} solutions`);
    await user.click("Crozzle");
    await judged(user, "Best score found");
    await user.field("Puzzle text").fill(fs.readFileSync("examples/card-game.txt", "utf8"));
    await judged(user, "Cover wins");
});

pageTest(
    "a file is read as the command reads it, and any of its puzzles chosen",
    "#make",
    async (user) => {
        const boards = "\ufeffooBoAABooooooooo\r\nAAoooooooooooooo\r\n";
        await user.choose(Buffer.from(boards, "utf16le"), "boards.txt");
        await user.notified("boards.txt has 2 puzzles");
        await judged(user, "Takes 2 moves");
        await user.page.getByLabel("Puzzle in the file").selectOption({ index: 1 });
        await judged(user, "Takes 1 move");
    },
);

pageTest("a puzzle is pasted onto the page", "", async (user) => {
    await user.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await user.page.evaluate(() =>
        navigator.clipboard.writeText("cards\nname: Pasted\n#/o\n#/o\n"),
    );
    await user.page.keyboard.press("Control+v");
    await user.sees("h2", "Pasted");
});

pageTest("a shared address opens elsewhere, and survives a reload", "", async (user) => {
    await user.cell(0, 0).click();
    await user.page.keyboard.type("THE");
    await user.sees("svg .satisfied", "(T|HE)+");
    const friend = await shareWithFriend(user);
    assert.equal(await friend.letters(), "THE");
    await friend.page.reload();
    await friend.cell(1, 0).click();
    await friend.page.keyboard.type("B");
    await friend.sees("svg .letter", "B");
    await friend.page.reload();
    await friend.board.waitFor();
    assert.equal(await friend.letters(), "THEB");
});

pageTest("the work of every view can be shared", "#make", async (user) => {
    for (const [view, label, text, selector, sign] of [
        ["Make", "Puzzle text", "cnf\nß & !q", ".facts li", "Unique solution"],
        ["Prove", "Formula", "ß & !q", "[data-variable]", "ß"],
    ]) {
        await user.click(view);
        await user.board.waitFor();
        await user.field(label).fill(text);
        const friend = await shareWithFriend(user);
        await friend.sees(selector, sign);
        assert.equal(await friend.field(label).inputValue(), text);
    }
});

// This address stands for those that people have kept. It must always open.
const KEPT =
    "#play/1/eJwtzTsKgDAURNG9TGt8oGU6t6FjoRhUEBJeDPjBvYuf7nBhmBMhHcfiYHES6x4cYQlNcconn5QwRO87HQjbECK1vK2qfojIh-1Fa4igflQX4zeps5JoLxjEeXiOClw3pMAjQg";
pageTest("an address of version 1 opens", KEPT, (user) => user.sees(".score", "1 move, 2 cars"));

pageTest("a broken file or address shows its error and keeps the work", "", async (user) => {
    const packed = (work) => deflateSync(JSON.stringify(work)).toString("base64url");
    await user.cell(0, 0).click();
    await user.page.keyboard.type("TH");
    await user.sees("svg .letter", "H");
    await user.choose("rush-hour\nAA.B\n....\n", "bad.txt");
    await user.notified("bad.txt:2:4: row 1, column 4: car B has only one cell");
    for (const [fragment, words] of [
        [KEPT.slice(0, -9), "damaged"],
        ["#play/2/abc", "later version"],
        ["#make/1/%%%", "damaged"],
        ["#nowhere", "names no part"],
        [`#play/1/${packed({ puzzle: "{" })}`, "puzzle:1:"],
        [`#play/1/${packed({ puzzle: 5 })}`, "damaged"],
        [`#play/1/${packed({ puzzle: "card-game\n#/o", side: "3" })}`, '"3"'],
    ]) {
        await user.page.goto(ADDRESS + fragment);
        await user.notified(words);
        assert.equal(await user.letters(), "TH", fragment);
        await user.click("Close");
    }
    await user.page.reload();
    await user.notified('"3"');
    await user.cell(0, 2).click();
    await user.page.keyboard.type("E");
    await user.sees("svg .satisfied", "(T|HE)+");

    await user.click("Make");
    await user.field("Puzzle text").fill("cards\n#o/oo");
    await user.choose('{"type": "cards", ', "cut.json");
    await user.notified("cut.json:1:");
    assert.equal(await textOf(user), "cards\n#o/oo");
});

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
    await user.click("Make");
    await user.board.waitFor();
    await user.choose(puzzle);
    await user.sees("svg .title", MARKUP);
    assert.equal(await user.field("row 1").inputValue(), MARKUP);
    await user.field("Puzzle text").fill(`{"type": ${JSON.stringify(MARKUP)}}`);
    await user.sees(".error", "<script>");
    assert.equal(await scripts(), before);
});

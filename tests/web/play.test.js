// Each type is played to its end by clicks and keys, with answers that come from the command.
import assert from "node:assert/strict";
import fs from "node:fs";
import { PHONE, closeBrowserAfterwards, pageTest } from "../support/browser.js";
import { ask, run } from "../support/command.js";

closeBrowserAfterwards();
const example = (name) => fs.readFileSync(`examples/${name}.txt`, "utf8");
const solutionOf = (text) => ask(["solve", "-"], text).solution;
const SMALL_BOARD = "rush-hour\n..Z.\nAAZ.\n....\nx...\n";

pageTest("a hexagon is typed in, and its clues change state", "", async (user) => {
    const { keyboard } = user.page;
    await user.cell(0, 0).click();
    await keyboard.type("thx");
    await user.sees("svg .broken", "(T|HE)+");
    await keyboard.press("Backspace");
    await user.sees("svg .possible", "(T|HE)+");
    await keyboard.type("e");
    await user.sees("svg .satisfied", "(T|HE)+");
    for (const [row, letters] of solutionOf(example("hexagon")).entries()) {
        if (row === 0) continue;
        await user.cell(row, 0).click();
        await keyboard.type(letters);
    }
    await user.told("Solved!");
    await keyboard.press("Control+z");
    await user.told("Fill the grid");
    await user.click("Redo");
    await user.told("Solved!");
});

pageTest("a crossword is filled down its columns, by keys and a hint", "", async (user) => {
    const { keyboard } = user.page;
    await user.open(example("square"));
    await user.click("Hint");
    await user.told("Row 1, column 2 must be A.");
    await keyboard.press("Enter");
    await user.sees(".clues .current", "column 2");
    await keyboard.type("ARE");
    for (const [keys, word] of [
        [["ArrowLeft", "ArrowUp", "ArrowUp"], "CAT"],
        [["ArrowRight", "ArrowRight", "ArrowUp", "ArrowUp"], "TEN"],
    ]) {
        for (const key of keys) await keyboard.press(key);
        await keyboard.type(word);
    }
    await user.told("Solved!");
    assert.equal(await user.letters(), "CATARETEN");
});

pageTest("cars are dragged, and stop at what is in their way", "", async (user) => {
    await user.open(SMALL_BOARD);
    await user.drag([1, 0], [1, 3]);
    await user.drag([0, 2], [3, 2]);
    await user.sees(".score", "1 move,");
    await user.drag([1, 1], [1, 3]);
    await user.told("Solved!");
    const saved = JSON.parse(fs.readFileSync(await user.download(), "utf8"));
    assert.deepEqual(saved.progress, ["Z+2", "A+2"]);
});

pageTest("a tile is broken by dragging its cars", "", async (user) => {
    await user.open(example("teaching/crossing"));
    await user.drag([1, 4], [0, 4]);
    await user.sees(".ports .open", "north input");
    await user.drag([3, 4], [2, 4]);
    await user.drag([4, 6], [4, 5]);
    await user.sees(".meaning", "the claim is false with N E open");
});

pageTest("cars are slid by keys, and a blocked one says why", "", async (user) => {
    await user.open(SMALL_BOARD);
    await user.board.press("a");
    await user.board.press("ArrowRight");
    await user.told(/car Z/);
    for (const key of ["Space", "ArrowDown", "ArrowDown", "a", "ArrowRight", "ArrowRight"])
        await user.board.press(key);
    await user.told("Solved!");
    await user.sees(".score", "2 moves");
});

pageTest(
    "a phone drags, pinches and taps, and nothing is wider than it",
    "",
    async (user) => {
        await user.cell(0, 1).tap();
        await user.page.keyboard.insertText("h");
        await user.sees("svg .letter", "H");
        await user.open(SMALL_BOARD);
        await user.touch(
            [await user.pixel(0, 2)],
            [await user.pixel(1, 2)],
            [await user.pixel(2, 2)],
        );
        await user.sees(".score", "1 move,");
        await user.touch(
            [await user.pixel(1, 0)],
            [await user.pixel(1, 1)],
            [await user.pixel(1, 2)],
        );
        await user.told("Solved!");
        const [a, b, c, d] = [0, 1, 2, 3].map((column) => user.pixel(0, column));
        await user.touch([await b, await c], [await a, await d]);
        await user.view.locator(".viewport.zoomed").waitFor();
        for (const view of ["Make", "Prove", "Tiles", "Play"]) {
            await user.button(view).tap();
            await user.board.waitFor();
            const width = await user.page.evaluate(() => document.documentElement.scrollWidth);
            assert.equal(width, PHONE.viewport.width, view);
        }
    },
    PHONE,
);

pageTest("cards are laid and flipped", "", async (user) => {
    await user.open(example("cards"));
    for (const [card, way] of solutionOf(example("cards")).entries()) {
        const selector = `[data-card="${card}"]`;
        await user.board.locator(selector).click();
        await user.sees(selector, "keep");
        if (way === "flip") await user.board.press("f");
    }
    await user.told("Solved!");
});

pageTest("words are placed, scored and taken off", "", async (user) => {
    await user.open("crozzle\nsize: 5x5\ngoal: 84\nZOO\nZIP\nCAT\n");
    await user.click("ZOO");
    await user.cell(1, 1).click();
    await user.sees(".score", "Score 10 of 84");
    await user.click("CAT");
    await user.cell(1, 1).click();
    await user.view.locator('.status[data-tone="bad"]').waitFor();
    await user.cell(4, 0).click();
    await user.sees(".score", "2 words in 2 groups");
    await user.click("CAT");
    await user.sees(".score", "with 1 word");
    await user.field("Find a word").fill("zi");
    await user.field("Find a word").press("Enter");
    for (const key of ["ArrowUp", "ArrowUp", "ArrowUp", "ArrowRight", "Space", "Enter"])
        await user.page.keyboard.press(key);
    await user.told("Solved!");
    await user.sees(".score", "Score 84");
});

pageTest("a solid block is pencilled in, and can be played out", "", async (user) => {
    await user.open("crozzle\nsize: 2x3\ngoal: 82\nARE\nTON\nAT\nRO\nEN\n");
    await user.click("Solve");
    await user.sees(".score", "with 5 words");
    await user.click("Restart");
    await user.click("Pencil");
    for (const [word, way, row, column] of [
        ["ARE", "Across", 0, 0],
        ["TON", "Across", 1, 0],
    ]) {
        await user.click(way);
        await user.click(word);
        await user.cell(row, column).click();
    }
    await user.sees(".score", "with 5 words");
});

pageTest("variables are set until the formula holds", "", async (user) => {
    await user.open(example("clauses"));
    for (const name of ["x1", "x1 = true", "x2"]) await user.click(name);
    await user.told("Solved!");
});

pageTest("the regex game is won by its hints", "", async (user) => {
    await user.open(example("regex-game"));
    await user.field("Your move").fill("aaa");
    await user.click("Write");
    await user.view.locator('.status[data-tone="bad"]').waitFor();
    for (const row of [1, 2, 3]) {
        await user.click("Hint");
        await user.told(`wins at row ${row}`);
        await user.page.keyboard.press("Enter");
        await user.told(/Your move|wins\./);
        if (await user.field("Your move").isHidden()) break;
    }
    await user.told("Rose wins.");
});

pageTest("the perfect opponent wins the card game from the better side", "", async (user) => {
    await user.open(example("card-game"));
    assert.equal(ask(["solve", "examples/card-game.txt"]).winner, 1);
    await user.click("Spoil");
    await user.told("at card 2.");
    await user.click("Flip");
    await user.told("at card 4.");
    await user.click("Keep");
    await user.told("Cover wins.");
});

pageTest("the formula game is played to its end", "", async (user) => {
    await user.open(example("quantified"));
    await user.click("False");
    await user.told("at x3.");
    await user.click("Move for me");
    await user.told("Forall wins.");
});

pageTest("each new puzzle is the command's for that seed, and is solved", "", async (user) => {
    await user.page.evaluate(() => (crypto.getRandomValues = (numbers) => numbers.fill(7)));
    await user.click("Medium");
    for (const [name, ...request] of [
        ["Regex crossword", "regex-crossword"],
        ["Regex hexagon", "regex-crossword", "--hexagon"],
        ["Rush Hour", "rush-hour"],
        ["Cards", "cards"],
        ["Formula", "cnf"],
        ["Crozzle", "crozzle", "examples/dictionary.txt"],
        ["Regex game", "regex-game"],
        ["Card game", "card-game"],
        ["Formula game", "qbf"],
    ]) {
        const old = await user.board.elementHandle();
        await user.click(name);
        await old.waitForElementState("hidden");
        const made = run(["generate", ...request, "--seed", "7", "--answer", "yes", "--json"]).out;
        assert.equal(fs.readFileSync(await user.download(), "utf8"), made, name);
        if (name.endsWith("game")) continue;
        await user.click("Solve");
        await user.view.locator(".table.over").waitFor();
    }
});

pageTest("a long search is cancelled, and play goes on from where it was", "", async (user) => {
    // Thirteen pigeons in twelve holes.
    const places = (count) => Array.from({ length: count }, (_, i) => i);
    const sits = (pigeon, hole) => pigeon * 12 + hole + 1;
    const clauses = places(13).flatMap((pigeon) => [
        places(12).map((hole) => sits(pigeon, hole)),
        ...places(pigeon).flatMap((other) =>
            places(12).map((hole) => [-sits(pigeon, hole), -sits(other, hole)]),
        ),
    ]);
    await user.open(JSON.stringify({ type: "cnf", variables: 156, clauses }));
    await user.click("x1");
    await user.button("x1 = true").waitFor();
    await user.click("Solve");
    await user.click("Cancel");
    await user.told("Cancelled.");
    await user.click("x2");
    await user.button("x2 = true").waitFor();
    const saved = JSON.parse(fs.readFileSync(await user.download(), "utf8"));
    assert.deepEqual(saved.progress, ["1=true", "2=true"]);
});

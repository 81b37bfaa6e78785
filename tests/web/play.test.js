// Each type is played to its end by clicks and keys, with answers that come from the command.
import assert from "node:assert/strict";
import { PHONE, closeBrowserAfterwards, example, pageTest } from "../support/browser.js";
import { ask, run } from "../support/command.js";

closeBrowserAfterwards();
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
    await user.told("Row 1, column 2 must be A. That follows from the clue of row 1.");
    assert.deepEqual(await user.texts("svg .cited"), ["\u00a0\u00a0[BC]A[^A-S]"]);
    await user.sees(".clues .cited", "row 1");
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
    await user.sees(".score", /^1 move\b/);
    await user.drag([1, 1], [1, 3]);
    await user.told("Solved!");
    const saved = JSON.parse(await user.saved());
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
    "a phone drags, pinches and taps",
    "",
    async (user) => {
        await user.tap(user.cell(0, 1));
        await user.page.keyboard.type("h");
        await user.sees("svg .letter", "H");
        await user.open(SMALL_BOARD);
        await user.touch(
            [await user.pixel(0, 2)],
            [await user.pixel(1, 2)],
            [await user.pixel(2, 2)],
        );
        await user.sees(".score", /^1 move\b/);
        await user.touch(
            [await user.pixel(1, 0)],
            [await user.pixel(1, 1)],
            [await user.pixel(1, 2)],
        );
        await user.told("Solved!");
        const [a, b, c, d] = [0, 1, 2, 3].map((column) => user.pixel(0, column));
        if (user.browserName() === "chromium")
            await user.touch([await b, await c], [await a, await d]);
        else await Promise.all([a, b, c, d]).then(() => user.click("Zoom in"));
        await user.view.locator(".viewport.zoomed").waitFor();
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
        await user.told(new RegExp(`You win with ".*" at row ${row}`));
        await user.page.keyboard.press("Enter");
        await user.told(/Your move|wins\./);
        if (await user.field("Your move").isHidden()) break;
    }
    await user.told(/Colin is stuck at column \d: nothing that fits there .* Rose wins/);
    await user.sees(".clues .cited", /column \d/);
});

pageTest("the perfect opponent wins the card game from the better side", "", async (user) => {
    await user.open(example("card-game"));
    assert.equal(ask(["solve", "examples/card-game.txt"]).winner, 1);
    await user.click("Spoil");
    await user.told("That side cannot win from here");
    await user.click("Flip");
    await user.told("at card 4.");
    await user.click("Keep");
    await user.told("The stack has no hole. Cover wins.");
});

pageTest("the formula game shows its quantifiers, and speaks of values", "", async (user) => {
    await user.open("p cnf 3 2\ne 1 0\na 2 0\ne 3 0\n1 2 0\n-3 0\n");
    assert.deepEqual(await user.texts("[data-variable]"), ["∃ x1", "∀ x2", "∃ x3"]);
    await user.does("True");
    await user.told(/^Forall played x2 = (true|false)\. Your move as Exists, at x3\.$/);
    await user.does("Hint");
    await user.told("You win with x3 = false.");
    await user.does("True");
    await user.told("(!x3) is false. Forall wins.");
});

pageTest("either side of a new game can be won", "", async (user) => {
    await user.does("Card game");
    for (const side of ["Spoil", "Cover"]) {
        await user.does(side);
        while (await user.button("Keep").isVisible()) await user.does("Move for me");
        await user.told(`${side} wins.`);
    }
});

pageTest("a double click plays one turn", "", async (user) => {
    for (const [game, name] of [
        ["card-game", "Keep"],
        ["quantified", "True"],
        ["regex-game", "Move for me"],
    ]) {
        await user.open(example(game));
        await user.doubleClick(name);
        assert.equal(JSON.parse(await user.saved()).history.length, 2, game);
    }
    await user.open("regex-game\nsize: 3x3\nevery row: /A*/\nevery column: /A*/\n");
    await user.does("Both");
    await user.field("Your move").fill("AAA");
    await user.doubleClick("Write");
    assert.deepEqual(JSON.parse(await user.saved()).history, ["AAA"]);
});

pageTest(
    "Rush Hour has the fewest moves beside the player's, and is solved on",
    "",
    async (user) => {
        await user.open(example("traffic"));
        await user.sees(
            ".score",
            `0 moves; the fewest possible is ${solutionOf(example("traffic")).length}`,
        );
        await user.drag([3, 1], [3, 2]);
        await user.does("Solve");
        const { remaining } = ask(["hint", "examples/traffic.txt", "-"], "B+1");
        await user.told(`Solved in ${remaining} more moves, the fewest possible from there.`);
        await user.sees(".score", `${remaining + 1} moves; the fewest`);
        const moves = JSON.parse(await user.saved()).progress.flatMap((line) => line.split(" "));
        assert.deepEqual([moves[0], moves.length], ["B+1", remaining + 1]);
    },
);

pageTest("a Crozzle is solved past its goal, and always has a hint", "", async (user) => {
    const words = "crozzle\nsize: 5x5\nZOO\nZIP\nCAT\nTOP\n";
    const { score } = ask(["solve", "-"], words);
    await user.open(words.replace("5x5", "5x5\ngoal: 20"));
    await user.does("Solve");
    await user.told(`The best possible score: ${score}.`);
    // The search can neither reach this goal nor rule it out.
    await user.open(
        JSON.stringify({ ...ask(["convert", "examples/words.txt"]).results[0], goal: 1100 }),
    );
    await user.does("Hint");
    await user.told(/^Add [A-Z]+ .*, but no grid was found that takes them to the goal of 1100\.$/);
});

pageTest("a bad pencilled word holds up no other, and goes when told", "", async (user) => {
    const pencilled = async () => (await user.settled(), user.texts("button.pencilled"));
    const lay = async (word, row, column) => {
        await user.click(word);
        await user.cell(row, column).click();
        await user.settled();
    };
    await user.open("crozzle\nsize: 4x4\nZOO\nZIP\nCAT\n");
    await user.click("Pencil");
    await lay("ZOO", 3, 3);
    await lay("ZIP", 0, 0);
    await user.sees(".score", "with 1 word");
    await user.reload();
    assert.deepEqual(await pencilled(), ["ZOO"]);
    await user.click("ZOO");
    assert.deepEqual(await pencilled(), []);
    await user.click("Undo");
    assert.deepEqual(await pencilled(), ["ZOO"]);
    await user.click("Restart");
    assert.deepEqual(await pencilled(), []);
});

pageTest("Undo, held down, keeps the cursor and the focus", "", async (user) => {
    await user.cell(2, 0).click();
    await user.burst(..."MAKE");
    await user.page.evaluate(() => {
        for (let i = 0; i < 3; i++)
            document.activeElement.dispatchEvent(
                new KeyboardEvent("keydown", { key: "z", ctrlKey: true, bubbles: true }),
            );
    });
    assert.equal(await user.letters(), "M");
    await user.keys("S");
    await user.sees(".clues .current", "row 3");
    assert.equal(await user.letters(), "MS");
});

pageTest("keys that come faster than the answers all count", "", async (user) => {
    await user.cell(0, 0).click();
    await user.burst("T", "H", "X", "Backspace", "Backspace", "E");
    assert.equal(await user.letters(), "TE");
    await user.open(example("cards"));
    await user.board.focus();
    await user.burst(" ", " ", "ArrowRight", " ");
    assert.deepEqual(JSON.parse(await user.saved()).progress, ["1=keep", "1=flip", "2=keep"]);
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
        ["Circuit", "aig"],
        ["Tile", "tile"],
        ["Regex game", "regex-game"],
        ["Card game", "card-game"],
        ["Formula game", "qbf"],
    ]) {
        await user.does(name);
        const made = run(["generate", ...request, "--seed", "7", "--answer", "yes", "--json"]).out;
        assert.equal(await user.saved(), made, name);
        if (name.endsWith("game")) continue;
        await user.does("Solve");
        await user.view.locator(".table.over").waitFor();
    }
});

pageTest("a long search ends at Cancel or at a move, and play goes on", "", async (user) => {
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
    await user.click("Solve");
    await user.click("x2");
    await user.button("x2 = true").waitFor();
    const saved = JSON.parse(await user.saved());
    assert.deepEqual(saved.progress, ["1=true", "2=true"]);
});

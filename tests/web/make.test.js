// Editing, by text, controls, clues and cars.
import assert from "node:assert/strict";
import fs from "node:fs";
import { closeBrowserAfterwards, example, pageTest, until } from "../support/browser.js";
import { ask, run } from "../support/command.js";

closeBrowserAfterwards();
const textOf = async (user) => (await user.settled(), user.field("Puzzle text").inputValue());
const boardOf = async (user) => ask(["convert", "-"], await textOf(user)).board;

pageTest("the verdict, the open cells and the solution follow each edit", "#make", async (user) => {
    await user.does("Crossword");
    await user.judged("1 open cell");
    assert.equal(await user.cell(0, 2).getAttribute("class"), "cell open");
    assert.equal(await user.board.locator(".open").count(), 1);
    assert.match((await user.texts("svg .pencil")).join(""), /^CA[TU]\?ARETEN$/);
    await user.click("Solution");
    assert.deepEqual(await user.texts("svg .pencil"), []);
    await user.does("Apply");
    await user.judged("Unique solution");
    assert.equal(await user.board.locator(".open").count(), 0);
    await user.fills("column 1", "D..");
    await user.judged("In conflict: row 1, column 1");
    await user.sees("svg .cited", "D..");
    await user.does("Undo");
    await user.judged("Unique solution");
    assert.equal(ask(["solve", "--unique", await user.download()]).unique, true);
    assert.match(fs.readFileSync(await user.download("Save picture"), "utf8"), /\(AR\|OR\)E</);
});

pageTest("edits beside a malformed clue are saved, and last a reload", "#make", async (user) => {
    await user.field("row 1").focus();
    await user.burst(..."(AB");
    await user.sees(".error", "row 1");
    await user.fills("column 2", "X+");
    assert.equal(JSON.parse(await user.saved()).columns[1], "X+");
    await user.reload();
    assert.equal(await user.field("row 1").inputValue(), "(AB");
    await user.fills("row 1", "(.X)+");
    await user.judged("Solvable");
    assert.match(await textOf(user), /^regex-crossword\n.*\/\(\.X\)\+\/.*\/X\+\//s);
});

pageTest("Undo and Redo take typed text and edits in their order", "#make", async (user) => {
    const typed = "cards\n# mine\n#/o\n#/o\n";
    await user.fills("Puzzle text", typed);
    await user.does("Rush Hour");
    await user.fills("Puzzle text", "half a thought");
    await user.keys("Control+z");
    assert.equal(await textOf(user), example("traffic"));
    await user.click("Undo");
    assert.equal(await textOf(user), typed);
    await user.does("Redo", "Redo");
    assert.equal(await textOf(user), "half a thought");
});

pageTest("after an error, nothing of the last puzzle is left in use", "#make", async (user) => {
    await user.does("Rush Hour");
    await user.open(fs.readFileSync("examples/no-size.json"), "no-size.json");
    await user.sees(".error", /^The puzzle has no .*; give it one$/);
    assert.equal(await user.board.count(), 0);
    assert.equal(await user.field("Target").count(), 0);
    assert.equal(await user.field("every row").inputValue(), "0*10*10*");
    await user.enters("Height", 6);
    await user.enters("Width", 4);
    await user.judged("Solvable");
    await user.fills("Puzzle text", "regex-crossword\nrows:\n/(/\n");
    await user.sees(".error", /^Line 3, column \d/);
    assert.deepEqual([await user.board.count(), await user.texts(".families label")], [0, []]);
});

pageTest(
    "a blank board gets cars, walls, a name, a size, a target and an exit",
    "#make",
    async (user) => {
        await user.does("Blank board");
        await user.judged("Takes 1 move");
        await user.drag([1, 3], [2, 3]);
        await user.judged("Takes 2 moves");
        await user.sees(".moves", /^Moves: B[+-]\d A\+4$/);
        await user.drag([1, 3], [1, 1]);
        await user.told(/car [AB].*car [AB]/i);
        await user.click("Walls");
        await user.drag([0, 2], [0, 4]);
        await user.drag([4, 3], [4, 3]);
        await user.judged("No solution");
        await user.click("Erase");
        await user.drag([0, 3], [0, 3]);
        await user.field("Name").focus();
        await user.burst(..."My lot");
        await user.enters("Width", 4);
        await user.selects("Target", "Car B");
        await user.selects("Exit", "Top");
        const { name, board, target, exit } = ask(["convert", "-"], await textOf(user)).results[0];
        assert.deepEqual([name, target, exit], ["My lot", "B", "top"]);
        assert.deepEqual(board, ["..x.", "...B", "AA.B", "....", "...x", "...."]);
    },
);

pageTest("the chosen car stays chosen, and no key is dropped", "#make", async (user) => {
    await user.fills("Puzzle text", "rush-hour\nBB....\n......\nAA....\nCC....\n......\n......\n");
    await user.drag([0, 0], [5, 0]);
    await user.burst("ArrowRight", "ArrowRight", "ArrowUp", "ArrowRight");
    assert.deepEqual((await boardOf(user)).slice(3), ["CC....", "...BB.", "......"]);
    await user.keys("Delete");
    assert.equal((await boardOf(user)).join("").replaceAll(".", ""), "AACC");
});

pageTest("a played board is shown and edited at its start", "#make", async (user) => {
    const played = "rush-hour\nprogress: Z+2 A+2\n..Z.\nAAZ.\n....\n....\n";
    for (const enter of [() => user.open(played), () => user.fills("Puzzle text", played)]) {
        await enter();
        await user.judged("Takes 2 moves");
        await user.drag([3, 0], [3, 1]);
        assert.deepEqual(await boardOf(user), ["..Z.", "AAZ.", "....", "BB.."]);
    }
});

pageTest(
    "clues are written on a theme, round a hidden answer and one's own",
    "#make",
    async (user) => {
        await user.page.evaluate(() => (crypto.getRandomValues = (numbers) => numbers.fill(7)));
        await user.fills("Theme words", "heron crane stork");
        await user.fills("Hidden answer", "a long answer that cannot fit");
        await user.does("Write them all");
        await user.told("The text is too long to hide");
        await user.fills("Hidden answer", "fly");
        await user.fills("row 4", "(TO|BE)+");
        await user.does("Write the missing");
        await user.judged("Hidden answer: FLY");
        assert.match(await textOf(user), /\(TO\|BE\)\+/);
        assert.match(await textOf(user), /HERON|CRANE|STORK/);
        await user.does("Blank hexagon", "Write them all");
        await user.judged("Unique solution");
    },
);

pageTest("the pages that are printed are the command's", "#make", async (user) => {
    await user.page.evaluate(() => (window.print = () => (window.isPrinted = true)));
    await user.does("Hexagon");
    await user.selects("Paper", "Letter");
    await user.does("Print");
    await until(() => user.page.evaluate(() => window.isPrinted));
    const sheets = await user.page
        .locator(".sheets img")
        .evaluateAll((all) => all.map((each) => each.src));
    const { out } = run(["render", "examples/hexagon.txt", "--solved", "--paper", "letter"]);
    assert.deepEqual(
        sheets.map((src) => decodeURIComponent(src.split(",")[1])),
        [out, out],
    );
    if (user.browserName() !== "chromium") return; // Firefox's driver makes no PDF.
    const pdf = await user.page.pdf({ preferCSSPageSize: true });
    assert.equal(pdf.toString("latin1").match(/\/MediaBox \[0 0 612 792\]/g).length, 2);
});

pageTest("every other type gets a verdict", "#make", async (user) => {
    await user.click("Formula");
    await user.judged("3 solutions");
    await user.click("Cards");
    await user.judged(`${ask(["count", "examples/cards.txt"]).count} solutions`);
    await user.click("Crozzle");
    await user.judged("Best score found");
    await user.field("Puzzle text").fill(example("card-game"));
    await user.judged("Cover wins");
});

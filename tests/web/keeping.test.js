// Work is never lost: not to another action, another window, or the closing of the page.
import assert from "node:assert/strict";
import { closeBrowserAfterwards, example, fragmentFor, pageTest } from "../support/browser.js";

closeBrowserAfterwards();

async function write(user, letters, row = 0) {
    await user.cell(row, 0).click();
    await user.page.keyboard.type(letters);
    await user.settled();
}

pageTest("the page reopens where it was, with its history and recent work", "", async (user) => {
    await write(user, "THE");
    await user.open(example("square"));
    await write(user, "CA");
    await user.does("Prove");
    await user.fills("Formula", "p & (q");
    await user.page.close();
    const later = await user.newWindow();
    assert.equal(await later.field("Formula").inputValue(), "p & (q");
    await later.does("Play", "Undo");
    assert.equal(await later.letters(), "C");
    await later.does("Recent", "Honeycomb");
    assert.equal(await later.letters(), "THE");
    await later.does("Recent", "Remove A word square", "Recent");
    await later.notified("keeps 2 pieces");
});

pageTest("two windows keep their own work", "", async (user) => {
    await write(user, "TH");
    const other = await user.newWindow();
    await other.does("Restart");
    await write(other, "BO", 1);
    await user.page.bringToFront();
    await write(user, "M", 2);
    for (const [each, letters] of [
        [user, "THM"],
        [other, "BO"],
    ]) {
        await each.reload();
        assert.equal(await each.letters(), letters);
    }
    const found = [];
    for (const place of [0, 1]) {
        await user.click("Recent");
        await user.button("Honeycomb").nth(place).click();
        found.push(await user.letters());
    }
    assert.deepEqual(found.sort(), ["BO", "THM"]);
});

pageTest("a full store is reported, until there is room", "", async (user) => {
    await user.page.evaluate(() => {
        for (let size = 1 << 23, i = 0; size; size >>= 1)
            try {
                localStorage.setItem(`filler${i++}`, "x".repeat(size));
            } catch {
                // The next piece is smaller.
            }
    });
    await write(user, "T");
    await user.notified("The browser's store is full");
    await user.page.evaluate(() => localStorage.clear());
    await write(user, "B", 1);
    assert.equal(await user.page.locator(".notice:visible").count(), 0);
    assert.equal(await (await user.newWindow()).letters(), "TB");
    await user.page.bringToFront();
    await user.open(
        JSON.stringify({ type: "cards", cards: ["#/o"], meta: { note: "x".repeat(6e6) } }),
    );
    await user.notified("too large for the browser's store");
});

function forbidStores() {
    const get = () => {
        throw new DOMException("Access is denied", "SecurityError");
    };
    for (const name of ["localStorage", "sessionStorage"])
        Object.defineProperty(window, name, { get });
}

pageTest(
    "a forbidden store is reported, and the page still works",
    "",
    async (user) => {
        await user.notified("does not let this page keep your work");
        await write(user, "TH");
        await user.does("Undo", "Recent");
        assert.equal(await user.letters(), "T");
    },
    { before: forbidStores },
);

pageTest("Undo takes back whatever replaces the moves", "", async (user) => {
    await write(user, "TH");
    const pasted = "cards\nname: Pasted\n#/o\n#/o\n";
    for (const replace of [
        () => user.does("Solve"),
        () => user.does("Restart"),
        () => user.does("Cards"),
        () => user.does("Medium"),
        () => user.open(example("square")),
        () => user.paste(pasted).then(() => user.sees("h2", "Pasted")),
        () =>
            user
                .visit(fragmentFor("play", { puzzle: pasted }))
                .then(() => user.sees("h2", "Pasted")),
    ]) {
        await replace();
        assert.notEqual(await user.letters(), "TH", `${replace}`);
        await user.does("Undo");
        assert.equal(await user.letters(), "TH", `${replace}`);
    }
    await user.reload();
    assert.equal(await user.letters(), "TH");
});

pageTest("Back returns from Play it, and Undo gives back what was in Play", "", async (user) => {
    await write(user, "TH");
    await user.does("Make", "Crossword", "Play it");
    await user.sees(".table h2", "A word square");
    await user.page.goBack();
    await user.sees(".workbench h2", "A word square");
    await user.page.goForward();
    await user.sees(".table h2", "A word square");
    await user.does("Undo");
    assert.equal(await user.letters(), "TH");
});

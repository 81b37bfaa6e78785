// Themes, focus, and the size of labels on a phone and a projector.
import assert from "node:assert/strict";
import {
    PHONE,
    PROJECTOR,
    closeBrowserAfterwards,
    example,
    pageTest,
    until,
} from "../support/browser.js";
import { run } from "../support/command.js";

closeBrowserAfterwards();

// Each piece of text whose contrast with what lies behind it is under WCAG's 4.5 to 1, or under its
// 3 to 1 in a picture, where what lies behind is the shape at its middle.
function faintTexts() {
    const channels = (colour) => (colour.match(/[\d.]+/g) ?? [0, 0, 0, 0]).map(Number);
    const luminance = (colour) => {
        const [r, g, b] = channels(colour).map((c) =>
            c <= 10 ? c / 3294 : ((c / 255 + 0.055) / 1.055) ** 2.4,
        );
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    };
    const behind = (element) => {
        const { x, y, width, height } = element.getBoundingClientRect();
        const shapes = element.closest("svg")
            ? document.elementsFromPoint(x + width / 2, y + height / 2)
            : [];
        const shape = shapes.find((each) => each.matches("rect, path, circle"));
        if (shape) return getComputedStyle(shape).fill;
        while (channels(getComputedStyle(element).backgroundColor)[3] === 0)
            element = element.parentElement;
        return getComputedStyle(element).backgroundColor;
    };
    return [...document.querySelectorAll("header *, main *")]
        .filter(
            (each) =>
                each.getClientRects().length &&
                [...each.childNodes].some((node) => node.data?.trim()),
        )
        .filter((each) => {
            const isDrawn = each.closest("svg");
            const ratio =
                luminance(getComputedStyle(each)[isDrawn ? "fill" : "color"]) /
                luminance(behind(each));
            return Math.max(ratio, 1 / ratio) < (isDrawn ? 3 : 4.5);
        })
        .map((each) => each.outerHTML);
}

for (const colorScheme of ["light", "dark"])
    pageTest(
        `every tab has contrast when the system is ${colorScheme}`,
        "",
        async (user) => {
            const ground = await user.page.evaluate(
                () => getComputedStyle(document.documentElement).backgroundColor,
            );
            assert.equal(Number(/\d+/.exec(ground)) < 60, colorScheme === "dark");
            for (const actions of [
                ["Hint"],
                ["Crozzle", "Solve"],
                ["Cards", "Keep"],
                ["Circuit", "Solve"],
                ["Regex game", "Move for me"],
                ["Formula game", "True"],
                ["Make", "Crossword"],
                ["Prove", "Watch a solution", "Schematic"],
                ["Tiles", "Draw your own"],
            ]) {
                await user.does(...actions);
                if (actions.includes("Schematic")) await user.sees("svg text", "EXIT");
                assert.deepEqual(await user.page.evaluate(faintTexts), [], actions.join());
            }
        },
        { colorScheme },
    );

for (const [name, device] of Object.entries({ phone: PHONE, projector: PROJECTOR }))
    pageTest(
        `every clue has 12 pixels on a ${name}, and no tab is wider than it`,
        "",
        async (user) => {
            for (const size of ["5", "7"]) {
                const request = [
                    "generate",
                    "regex-crossword",
                    "--hexagon",
                    "--difficulty",
                    "hard",
                    "--size",
                    size,
                ];
                await user.open(run(request).out);
                const lines = 3 * (2 * size - 1);
                const sizes = await until(async () => {
                    const found = await user.view
                        .locator("svg .clue:visible, .clues.all code:visible")
                        .evaluateAll((all) =>
                            all.map((each) => {
                                const { a, b } = each.getScreenCTM?.() ?? { a: 1, b: 0 };
                                return (
                                    parseFloat(getComputedStyle(each).fontSize) * Math.hypot(a, b)
                                );
                            }),
                        );
                    return found.length >= lines && found;
                });
                assert.ok(Math.min(...sizes) >= 11.99, `${sizes}`);
                const { y, height } = await user.board.boundingBox();
                assert.ok(y + height <= device.viewport.height, `the board ends at ${y + height}`);
            }
            for (const tab of ["Make", "Prove", "Tiles", "Play"]) {
                await user.does(tab);
                const spare = await user.page.evaluate(
                    () => innerWidth - document.documentElement.scrollWidth,
                );
                assert.ok(spare >= 0, tab);
                assert.equal(await user.page.evaluate(() => innerWidth), device.viewport.width);
            }
        },
        device,
    );

pageTest("the focus is seen, and is never dropped", "", async (user) => {
    const assertFocus = async (where) => {
        await user.settled();
        const ring = await user.page.evaluate(() => {
            const { activeElement: element } = document;
            if (element === document.body || !element.getClientRects().length) return null;
            const { outlineStyle, outlineWidth } = getComputedStyle(
                element.closest(".viewport") ?? element,
            );
            return outlineStyle !== "none" && parseFloat(outlineWidth) >= 2;
        });
        assert.equal(ring, true, where);
    };
    const press = async (name) => {
        await user.button(name).focus();
        await user.keys("Shift+Tab", "Tab", "Enter");
        await assertFocus(name);
    };
    await user.open(example("quantified"));
    // These end the game, use up the history, and take away or replace the button itself.
    for (const name of ["True", "True", "Undo", "Undo", "Undo", "Share", "Close"])
        await press(name);
    await user.button("Zoom in").focus();
    await user.keys("Control+y");
    await assertFocus("a new board");
    for (const name of ["Make", "Crossword", "Apply", "Tiles", "Edit a copy", "Undo"])
        await press(name);
});

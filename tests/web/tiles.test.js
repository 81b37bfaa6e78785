// The built-in tiles, and those that the user draws.
import assert from "node:assert/strict";
import { closeBrowserAfterwards, example, pageTest } from "../support/browser.js";
import { ask, run } from "../support/command.js";

closeBrowserAfterwards();

pageTest("a tile's ports light as they open", "#tiles", async (user) => {
    await user.sees(".ports li", "north input: closed");
    await user.drag([1, 7], [0, 7]);
    await user.sees(".ports .open", "north input");
    await user.sees(".ports li", "south output: closed");
    await user.click("Solve");
    await user.sees(".ports .open", "south output");
    const listed = /the tiles are (.*)/.exec(run(["generate", "rush-hour", "--tile", "?"]).err)[1];
    for (const tile of listed.split(", ")) {
        await user.does(tile);
        await user.sees("h2", tile);
    }
});

pageTest("a wire is drawn, proved, given a false claim and broken", "#tiles", async (user) => {
    await user.does("Draw your own");
    await user.judged("the seal leaks");
    await user.drag([3, 0], [3, 2]);
    await user.drag([3, 3], [3, 4]);
    await user.drag([3, 4], [3, 6]);
    await user.drag([3, 3], [3, 4]);
    await user.judged("Sealed, and the claim holds");
    assert.equal(ask(["analyze", await user.download()]).holds, true);
    await user.drag([2, 1], [3, 1]);
    await user.told("Two pieces would share a cell.");
    await user.fills("Claim", "W ->");
    await user.sees(".error", "the formula ends");
    await user.fills("Claim", "W -> E");
    await user.judged("After 1 move, the claim is false with W open");
    await user.does("Slide the cars", "Solve");
    await user.sees(".ports .open", "west input");
    await user.told("These moves break the tile.");
});

pageTest("a copy or a file is edited, ports and all", "#tiles", async (user) => {
    await user.does("EITHER", "Edit a copy");
    await user.judged("Sealed, and the claim holds");
    await user.fills("Claim", "E -> N");
    await user.judged(/the claim is false with W E open/);
    await user.open(example("teaching/crossing"));
    await user.fills("Claim", "S -> N");
    await user.selects("East", "No port");
    assert.deepEqual(ask(["convert", await user.download()]).outputs, ["S"]);
});

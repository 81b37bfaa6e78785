// Seeded walks through every tab. Whatever is done, a reload gives the same work, and Undo gives back
// each earlier state in turn. The work is known only by what Save writes and the fields hold.
import assert from "node:assert/strict";
import { test } from "node:test";
import { History } from "../../web/work/history.js";
import { closeBrowserAfterwards, example, fragmentFor, pageTest } from "../support/browser.js";
import { Random, times } from "../support/random.js";

closeBrowserAfterwards();
const STEPS = 14;

test("a history is a list of its states, however it is stored", () => {
    const random = new Random(1);
    const text = () => times(random.between(0, 5), () => random.pick([..."ab😀😁"])).join("");
    let history = new History({ work: {}, undos: [], redos: [] });
    let [states, at] = [[{}], 0];
    for (let i = 0; i < 5000; i++) {
        const way = random.pick(["undo", "redo", "store", "edit", "edit"]);
        if (way === "store") history = new History(JSON.parse(JSON.stringify(history.stored(1e9))));
        else if (way !== "edit") {
            const next = at + (way === "undo" ? -1 : 1);
            assert.equal(Boolean(history.travel(way)), next in states);
            if (next in states) at = next;
        } else {
            const maker = {};
            const works = times(random.between(1, 3), () => ({ a: text(), b: `${text()}${i}` }));
            for (const work of works) history.record(work, maker);
            const { a, b } = works.at(-1);
            states = [...states.slice(0, ++at), a ? { a, b } : { b }];
        }
        assert.deepEqual(history.work, states[at]);
    }
});

const clicks = (...names) =>
    names.map((name) => async (user) => {
        if (
            await user.view
                .getByText(name, { exact: true })
                .and(user.view.locator("button:visible"))
                .count()
        )
            await user.does(name);
    });

const fills =
    (label, ...texts) =>
    async (user, random) => {
        if ((await user.field(label).count()) !== 1) return;
        await user.field(label).fill(random.pick(texts));
    };

// One gesture, which makes at most one move on any board.
async function move(user, random) {
    if (!(await user.board.count()) || (await user.view.locator("[inert]:visible").count())) return;
    const cells = await user.board.locator("[data-row], [data-card]").all();
    if (await user.board.locator("canvas").count()) {
        await user.board.focus();
        await user.keys(...times(random.between(1, 3), () => "Space"));
        await user.keys(random.pick(["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"]));
    } else if (cells.length) {
        await random.pick(cells).click({ force: true });
        if (await user.field("The cell's character").count())
            await user.keys(random.pick([..."AE01"]));
    }
}

const arrivals = (tab, member, ...names) => [
    (user, random) => user.open(example(random.pick(names))),
    (user, random) => user.visit(fragmentFor(tab, { [member]: example(random.pick(names)) })),
];

const ACTIONS = {
    play: [
        ...times(5, () => move),
        ...clicks(
            "Solve",
            "Restart",
            "Hint",
            "Cards",
            "Rush Hour",
            "Card game",
            "Easy",
            "Keep",
            "Spoil",
        ),
        ...arrivals("play", "puzzle", "square", "traffic", "cards", "card-game"),
    ],
    make: [
        move,
        move,
        ...clicks("Blank grid", "Blank board", "Crossword", "Rush Hour", "Write the missing"),
        ...times(2, () => fills("row 1", "(A", "[AB]+", "")),
        fills("column 2", ".*", "[Z-A]"),
        fills("Name", "Mine", "Yours"),
        fills("Puzzle text", "cards\n#/o\n#/o", "rush-hour\nAA.B", ""),
        ...arrivals("make", "puzzle", "square", "traffic"),
    ],
    prove: [
        ...times(3, () => move),
        ...clicks("Watch a solution", "Restart", "Simple", "Quantified", "Unsatisfiable"),
        ...times(
            2,
            () => (user) =>
                user.view.locator("button[data-variable]").first().dispatchEvent("click"),
        ),
        fills("Formula", "a & b", "a & (b", "a xor b"),
        (user, random) => user.field("Compiled to").selectOption({ index: random.between(0, 3) }),
        ...arrivals("prove", "formula", "clauses", "quantified"),
    ],
    tiles: [
        ...times(5, () => move),
        ...clicks(
            "Solve",
            "Restart",
            "VAR",
            "Draw your own",
            "Edit a copy",
            "Slide the cars",
            "Draw",
        ),
        fills("Claim", "E ->", "true"),
    ],
};

async function stateOf(user) {
    await user.settled();
    const fields = await user.view
        .locator("textarea:visible, [data-work]:visible, [aria-label='Compiled to']:visible")
        .evaluateAll((all) => all.map((each) => each.value));
    const hasTable = await user.view.locator(".table .viewport:visible").count();
    const pressed = await user.texts(
        ":is([aria-label='Your side'], [aria-label=Mode]) [aria-pressed=true]",
    );
    return JSON.stringify([fields, pressed, hasTable && (await user.saved())]);
}

for (const [tab, actions] of Object.entries(ACTIONS))
    pageTest(`Undo and a reload give back the work of ${tab}`, `#${tab}`, async (user) => {
        const random = new Random(tab.length + user.browserName().length);
        const states = [await stateOf(user)];
        for (let tries = 0; states.length <= STEPS && tries < 4 * STEPS; tries++) {
            await random.pick(actions)(user, random);
            const state = await stateOf(user);
            if (state === states.at(-1)) continue;
            states.push(state);
            // Either of these also ends a step of typing.
            if (random.between(0, 3)) await user.does("Undo", "Redo");
            else await user.reload();
            assert.equal(await stateOf(user), state, `step ${states.length}`);
        }
        assert.ok(states.length > STEPS / 2);
        await user.page.close();
        const later = await user.newWindow();
        let state = await stateOf(later);
        assert.equal(state, states.pop());
        while (states.length) {
            // A step such as Restart on an untouched board may change nothing that can be seen.
            const before = state;
            while (state === before) {
                assert.equal(await later.button("Undo").getAttribute("aria-disabled"), "false");
                await later.does("Undo");
                state = await stateOf(later);
            }
            assert.equal(state, states.pop(), `back to step ${states.length}`);
        }
    });

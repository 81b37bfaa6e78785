// Strategies drawn as trees: what the picture shows must itself be a winning strategy.
import assert from "node:assert/strict";
import { test } from "node:test";
import { minimax, randomQbf } from "../oracles/formulas.js";
import { gameOf, withHistory } from "../oracles/games.js";
import { file, refused, run } from "../support/command.js";
import { Random, times } from "../support/random.js";
import { parseSvg, select } from "../support/svg.js";

// Reads the tree back from the boxes and the lines that join them.
function treeOf(picture) {
    const svg = parseSvg(picture);
    const twigs = [...picture.matchAll(/class="twig" d="M(\S+) (\S+)h\d+V(\d+)h/g)].map((match) =>
        match.slice(1).map(Number),
    );
    const labels = [...picture.matchAll(/class="(choice|reply)".*\n<text[^>]*>(.*)<\/text>/g)];
    const boxes = [...select(svg, ".choice"), ...select(svg, ".reply")];
    const childrenAt = (x, y) =>
        twigs.flatMap(([left, from, to], i) => {
            if (left !== x || (x && from !== y)) return [];
            const box = boxes.find(
                (box) => box.x > left && box.x < left + 40 && box.y + box.height / 2 === to,
            );
            return [
                {
                    isOwn: labels[i][1] === "choice",
                    label: labels[i][2],
                    children: childrenAt(box.x + box.width, to),
                },
            ];
        });
    return childrenAt(0);
}

function wins(game, history, winner, children) {
    if (children.length === 0) return game.settled(history) === winner;
    const moves = children.map(
        ({ label }) => Number(/\d+/.exec(label)) * (/false|^-/.test(label) ? -1 : 1),
    );
    const isOwn = game.player(history) === winner;
    return (
        new Set(moves).size === (isOwn ? 1 : 2) &&
        children.every(
            (child, i) =>
                child.isOwn === isOwn &&
                game.moves(history).includes(moves[i]) &&
                wins(game, [...history, moves[i]], winner, child.children),
        )
    );
}

test("the tree of a formula's game wins against every reply", () => {
    const random = new Random(1);
    let deep = 0;
    for (const puzzle of times(80, () => withHistory(random, randomQbf(random, 6, 5)))) {
        const game = gameOf(puzzle);
        const winner = minimax(game, puzzle.history);
        const { out } = run(["render", file(puzzle), "--strategy"]);
        assert.match(out, new RegExp(`Won by player ${winner}`));
        assert.ok(wins(game, puzzle.history, winner, treeOf(out)), JSON.stringify(puzzle));
        deep += out.includes('class="reply"');
    }
    assert.ok(deep > 5);
});

test("a given strategy is drawn as it is, and a losing one is called so", () => {
    const game = file("exists a forall b exists c: b xor c");
    const strategy = (first, second) =>
        file([
            { move: first, next: 2 },
            {
                replies: [
                    { move: 2, next: 3 },
                    { move: -2, next: 4 },
                ],
            },
            { move: second },
            { move: 3 },
        ]);
    for (const [first, label] of [
        [1, "a=true"],
        [-1, "a=false"],
    ])
        assert.equal(
            treeOf(run(["render", game, strategy(first, -3), "--strategy"]).out)[0].label,
            label,
        );
    const lost = run(["render", game, strategy(1, 3), "--strategy"]);
    assert.deepEqual([lost.status, /the game is lost/.test(lost.out)], [1, true]);
});

test("the other games have trees too, and a large game or a puzzle has none", () => {
    for (const name of ["card-game", "regex-game"])
        assert.equal(
            treeOf(run(["render", `examples/${name}.txt`, "--strategy"]).out)[0].children.length,
            2,
        );
    const names = times(12, (i) => `a${i}`);
    refused(
        [
            "render",
            file(`forall ${names.join(" ")} exists y: y xor ${names.join(" xor ")}`),
            "--strategy",
        ],
        /more than the limit of 1000 moves/,
    );
    refused(["render", "examples/traffic.txt", "--strategy"], /--strategy is for games/);
});

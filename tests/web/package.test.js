// The npm package, installed from its tarball outside the checkout. Its users are in client/.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { test } from "node:test";
import { BROWSERS, launch } from "../support/browser.js";
import { GADGETRY, run } from "../support/command.js";
import { blocks, workplace } from "../support/manual.js";

const version = /\d\S*/.exec(run(["--version"]).out)[0];
const folder = workplace();
const within = (name) => path.join(folder, name);

function succeed(program, ...args) {
    // Without the runner's own variable, a client's tests report as if they ran alone.
    const env = { ...process.env, GADGETRY, NODE_TEST_CONTEXT: undefined };
    const done = spawnSync(program, args, { cwd: folder, env, encoding: "utf8" });
    assert.equal(done.status, 0, done.stdout + done.stderr);
    return done;
}

fs.cpSync("tests/web/client", folder, { recursive: true });
fs.writeFileSync(within("package.json"), '{"type": "module"}');
const tarball = path.resolve(`build/gadgetry-${version}.tgz`);
succeed("npm", "install", "--offline", "--no-audit", "--no-fund", tarball);

test("it has the library's version, its notices and no dependencies", () => {
    const read = (name) => fs.readFileSync(within(`node_modules/gadgetry/${name}`), "utf8");
    const manifest = JSON.parse(read("package.json"));
    assert.deepEqual([manifest.version, manifest.dependencies], [version, undefined]);
    assert.match(read("LICENSE"), new RegExp(`^${manifest.license}`));
    assert.match(read("NOTICES.txt"), /cadical.*jansson.*utf8proc/s);
});

test("the manual's examples print what their comments say", () => {
    const pages = ["docs/javascript.md", within("node_modules/gadgetry/README.md")];
    const examples = pages.flatMap((page) => blocks(page, "js"));
    assert.ok(examples.length > 5);
    for (const example of examples) {
        const { stdout, stderr } = succeed("node", "--input-type=module", "-e", example);
        const promised = example.match(/(?<=console\.log.*; \/\/ ).*\n/g);
        if (promised) assert.equal(stdout, promised.join(""));
        assert.equal(stderr, "");
    }
});

for (const name of ["api", "misuse", "memory"])
    test(`client/${name}.js passes`, () => void succeed("node", `${name}.js`));

test("a TypeScript client fits the declarations", () => {
    const options = "--strict --noEmit --module nodenext --target es2022 --lib es2022".split(" ");
    succeed(path.resolve("node_modules/.bin/tsc"), ...options, "typed.ts");
});

for (const name of BROWSERS)
    test(`${name} imports it, as it is and bundled`, async (t) => {
        const bundling = succeed(
            "esbuild",
            "gadgetry",
            "--bundle",
            "--format=esm",
            "--outfile=one.js",
            "--log-level=warning",
        );
        assert.equal(bundling.stderr, "");
        const server = http.createServer(({ url }, response) => {
            const isScript = url.endsWith(".js");
            response.setHeader("Content-Type", isScript ? "text/javascript" : "text/html");
            response.end(isScript ? fs.readFileSync(within(url)) : "");
        });
        await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
        const browser = await launch(name);
        t.after(() => (server.close(), browser.close()));
        const page = await browser.newPage();
        await page.goto(`http://127.0.0.1:${server.address().port}/`);
        for (const address of ["/node_modules/gadgetry/index.js", "/one.js"]) {
            const seen = await page.evaluate(async (address) => {
                const gadgetry = await import(address);
                const puzzle = gadgetry.parse("a and not b");
                try {
                    gadgetry.load("puzzle.txt");
                } catch (error) {
                    return [gadgetry.version, puzzle.solve().solution, error.name];
                }
            }, address);
            assert.deepEqual(seen, [version, [1, -2], "TypeError"]);
        }
    });

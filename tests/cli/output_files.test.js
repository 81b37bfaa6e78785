// No run costs the user a file.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";

import { file, run } from "../support/command.js";
import { contents, folderWith, inShell, start } from "../support/processes.js";

const BOARD = "..Z.AAZ.........\n";
const board = file(BOARD);
const converted = run(["convert", board]).out;
const inFolder = (cwd, line, script = 'exec "$@"') => inShell(script, line.split(" "), { cwd });

test("Ctrl-C leaves a file that is converted in place, and says so once", async () => {
    const cwd = folderWith();
    const big = BOARD.repeat(1000000);
    fs.writeFileSync(`${cwd}/big`, big);
    const { child, ended, until } = await start(
        ["convert", "big", "-o", "big", "--threads", "3"],
        cwd,
    );
    const size = (name) => fs.statSync(`${cwd}/${name}`, { throwIfNoEntry: false })?.size;
    await until(() => fs.readdirSync(cwd).filter(size).length === 2);
    child.kill("SIGINT");
    const { status, err } = await ended;
    assert.match(err, /^big:1:1: interrupted\ngadgetry: big is left as it was; .* big.partial\n$/);
    const { big: kept, "big.partial": partial } = contents(cwd);
    assert.ok(
        status === 3 && kept === big && partial.startsWith(converted) && partial.endsWith("\n"),
    );
});

test("Ctrl-C in a game spares the file that it would be saved to", async () => {
    const cwd = folderWith("game");
    const { child, ended, blocked } = await start(["play", board, "-o", "game"], cwd);
    await blocked();
    child.kill("SIGINT");
    assert.match((await ended).err, /To resume: gadgetry play game.partial/);
    assert.deepEqual(contents(cwd), { game: "old", "game.partial": converted });
});

test("an input is replaced only if all went well, under whatever name", () => {
    const flawed = `${BOARD}..Z.AAZ....?....\n${BOARD}`;
    for (const [line, script] of [
        ["convert in -o in"],
        ["convert ./in -o link"],
        ["convert - -o in", 'exec "$@" <in'],
    ]) {
        const cwd = folderWith();
        fs.writeFileSync(`${cwd}/in`, flawed);
        fs.symlinkSync("in", `${cwd}/link`);
        const { status, err } = inFolder(cwd, line, script);
        assert.deepEqual(
            [status, contents(cwd).in, /is left as it was/.test(err)],
            [2, flawed, true],
        );
        fs.writeFileSync(`${cwd}/in`, BOARD);
        assert.deepEqual([inFolder(cwd, line, script).status, contents(cwd).in], [0, converted]);
    }
});

test("two outputs may not be one file", () => {
    for (const [line, script] of [
        ["census --size 4 -o k --checkpoint ./k"],
        ["census --size 4 -o dangling --checkpoint k"],
        ["census --size 4 --checkpoint old", 'exec "$@" 1<>old'],
        ["generate cnf -o s --solutions s"],
        ["generate cnf -o old --solutions hard"],
        ["generate cnf --solutions old", 'exec "$@" 1<>old'],
        ["generate cnf --shard 0/2 -o s --solutions s.receipt"],
    ]) {
        const cwd = folderWith("old");
        fs.linkSync(`${cwd}/old`, `${cwd}/hard`);
        fs.symlinkSync("k", `${cwd}/dangling`);
        const { status, err } = inFolder(cwd, line, script);
        assert.match(err, /would both go to/, line);
        assert.deepEqual([status, fs.readdirSync(cwd)], [2, ["dangling", "hard", "old"]]);
    }
    assert.match(
        run(["census", "--size", "4", "--checkpoint", "/dev/null"]).err,
        /an ordinary file/,
    );
    assert.equal(run(["generate", "cnf", "--json", "--solutions", "-"]).out.split("\n").length, 3);
});

test("a descriptor is written to, and its file is not replaced", () => {
    for (const [path, redirection] of [
        ["/dev/stdout", ">>log"],
        ["/dev/stderr", "2>>log"],
        ["/dev/fd/5", "5>>log"],
        ["/proc/self/fd/1", ">>log"],
        ["log", ">>log"],
    ]) {
        const cwd = folderWith("log");
        assert.equal(
            inFolder(cwd, `convert ${board} -o ${path}`, `exec "$@" ${redirection}`).status,
            0,
        );
        assert.deepEqual(contents(cwd), { log: `old${converted}` }, path);
    }
    const cwd = folderWith("log");
    inFolder(cwd, "census --size 4 -o /dev/stdout", 'exec "$@" >>log');
    assert.deepEqual(contents(cwd), { log: `old${run(["census", "--size", "4"]).out}` });
});

test("a dangling link is followed, and a read-only file is kept", () => {
    const cwd = folderWith("kept");
    fs.symlinkSync("new", `${cwd}/link`);
    fs.symlinkSync("loop", `${cwd}/loop`);
    fs.chmodSync(`${cwd}/kept`, 0o444);
    assert.equal(inFolder(cwd, `convert ${board} -o link`).status, 0);
    assert.match(
        inFolder(cwd, `convert ${board} -o kept`).err,
        /cannot write to kept: Permission denied/,
    );
    assert.match(
        inFolder(cwd, `convert ${board} -o loop`).err,
        /cannot write to loop: Too many levels/,
    );
    assert.equal(fs.readlinkSync(`${cwd}/link`), "new");
    fs.unlinkSync(`${cwd}/loop`);
    assert.deepEqual(contents(cwd), { kept: "old", link: converted, new: converted });
});

// The leak checker does not work under strace.
test("a census reaches the disk before its checkpoint goes", () => {
    const cwd = folderWith();
    const script =
        'ASAN_OPTIONS=detect_leaks=0 exec strace -y -e trace=fsync,/^rename,/^unlink "$@"';
    const calls = inFolder(cwd, "census --size 4 -o out", script).err.split("\n").slice(-5, -2);
    assert.match(calls[0], /^rename.*\/out"/);
    assert.ok(
        calls[1].startsWith("fsync(") && calls[1].includes(`<${fs.realpathSync(cwd)}>`),
        calls[1],
    );
    assert.match(calls[2], /^unlink.*\/out\.checkpoint"/);
});

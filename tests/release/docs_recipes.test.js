// The commands in the manual's `sh` blocks are run, apart from those in SKIPPED, and must succeed.
// Only what is not ours to use in a test has a stand-in: the system's folders, a Slurm cluster, and
// other people's solvers and puzzles.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { GADGETRY, file, run, scratch } from "../support/command.js";
import { PAGES, blocks, environment, shell, workplace } from "../support/manual.js";

if (GADGETRY !== path.resolve("build/gadgetry")) {
    console.log("skipped: the manual's recipes are for the folder build");
    process.exit(77);
}

for (const folder of "bin regex/trux regex/site regex/hex rush crozzle formulas".split(" "))
    fs.mkdirSync(path.join(scratch, folder), { recursive: true });

function program(name, script) {
    const where = file(`#!/bin/sh\n${script}\n`, `bin/${name}`);
    fs.chmodSync(where, 0o755);
    return where;
}

const made = (request, name) => file(run(["generate", ...request.split(" ")]).out, name);
made("regex-crossword --format trux", "regex/trux/MIT.input.txt");
made("rush-hour --count 3 --format fogleman", "rush/hard1000.txt");
made("cnf --variables 3", "formulas/uf20-01.cnf");
made("regex-crossword --json", "regex/site/challenges.json");
made("qbf", "formulas/small.qdimacs");
file("id\theight\twidth\twinner\none\t3\t3\t84\ntwo\t3\t3\t84\n", "crozzle/index.tsv");
for (const name of ["one", "two"]) file("ZOO\nZIP\n", `crozzle/${name}.words`);
file('print("solved")\n', "solve.py");

const SYSTEM = path.join(scratch, "system");
program("sudo", `DESTDIR=${SYSTEM} exec "$@"`);
program("ldconfig", `exec /sbin/ldconfig -n ${SYSTEM}/usr/local/lib`);
program("apt", `apt-get --simulate "$@" && dpkg --extract "$2" ${SYSTEM}`);
program("sbatch", "echo 41");
const trux = program("trux", 'exec gadgetry solve "${2:-$1}"');
const enumerator = program("enumerator", "exec gadgetry census --size 5");
const VARIABLES = {
    PATH: path.join(scratch, "bin"),
    DATA: scratch,
    TRUX: trux,
    TRUX_HEX: trux,
    FOGLEMAN: program("rush", `gadgetry "$@" --json | sed 's/.*"moves":\\([0-9]*\\).*/\\1/'`),
    ENUMERATOR_5: enumerator,
    ENUMERATOR_6: enumerator,
    DRAT_TRIM: program("drat-trim", "echo s VERIFIED"),
    WORD_LIST: file("lark\n"),
    GAME_PY_FOLDER: scratch,
    SOLVE_PY_FOLDER: scratch,
};

// A benchmark takes minutes, so it is stopped after its first row of figures.
async function startBenchmark(command) {
    const child = spawn("bash", ["-uc", `exec ${command}`], {
        env: environment({ ...VARIABLES, TMPDIR: scratch }),
        detached: true,
    });
    let output = "";
    let errors = "";
    child.stderr.on("data", (chunk) => (errors += chunk));
    for await (const chunk of child.stdout) {
        output += chunk;
        if (!/--- \|\n\|.*\d.*\|\n/.test(output)) continue;
        try {
            process.kill(-child.pid, "SIGKILL");
        } catch {
            // It has ended by itself.
        }
        return;
    }
    assert.fail(`${command} gave no figures: ${errors}`);
}

// These are skipped: they run this very test, or are steps of CI themselves.
const SKIPPED =
    /^(\.ci\/run|scripts\/(test|lint|web|package (wheel|npm))|\S+ bench\/pa(ge|ckages))/;
const IN_THE_REPOSITORY = /^(scripts\/(run|package)|cmake|sudo)/;

for (const page of PAGES.filter((name) => blocks(name, "sh").length))
    test(page, async () => {
        const folder = workplace();
        file("..B.AAB.........\n", path.join(path.basename(folder), "boards.txt"));
        for (const line of blocks(page, "sh").join("").trim().split("\n")) {
            const command = line.replace(/ +#.*/, "");
            if (SKIPPED.test(command)) continue;
            if (command.startsWith("node bench/")) {
                await startBenchmark(command);
            } else {
                const cwd = IN_THE_REPOSITORY.test(command) ? "." : folder;
                const { status, stderr } = shell(command, cwd, VARIABLES);
                assert.equal(status, 0, `${command}: ${stderr}`);
            }
        }
    });

test("both ways of installing gave a command that works anywhere", () => {
    for (const prefix of ["usr", "usr/local"]) {
        const home = path.join(SYSTEM, prefix);
        const solving = `${home}/bin/gadgetry solve ${home}/share/gadgetry/examples/traffic.txt`;
        assert.match(shell(solving, "/").stdout, /^Traffic: solved/);
    }
    for (const name of ["man/man1/gadgetry.1.gz", "zsh/vendor-completions/_gadgetry"])
        assert.ok(fs.existsSync(path.join(SYSTEM, "usr/share", name)), name);
});

test("pkg-config and CMake find the library of the Debian package", () => {
    const usr = path.join(SYSTEM, "usr");
    const script = `set -e
        export LD_LIBRARY_PATH=${usr}/lib/$(dpkg-architecture --query DEB_HOST_MULTIARCH)
        export PKG_CONFIG_PATH=$LD_LIBRARY_PATH/pkgconfig
        cc examples/library/solve.c $(pkg-config --cflags --libs gadgetry) -o solve
        ./solve examples/formula.txt
        cmake -S examples/library -B programs -DCMAKE_PREFIX_PATH=${usr}
        cmake --build programs
        programs/prove 'a | b'`;
    const { status, stderr } = shell(script, workplace());
    assert.equal(status, 0, stderr);
});

test("lintian has no error or warning about the Debian package", () => {
    const { status, stdout, stderr } = shell(
        "lintian --fail-on error,warning build/gadgetry_*.deb",
        ".",
    );
    assert.equal(status, 0, stdout + stderr);
});

// The installed copy: its libraries, man page and completion.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { OTHER_CADICAL, SANITIZED, file, run, scratch } from "../support/command.js";
import { commandNames, installed, shell, workplace } from "../support/manual.js";

if (SANITIZED) {
    console.log("skipped: a build with sanitizers installs nothing");
    process.exit(77);
}

const { prefix, lib, env } = installed();

function outputOf(script, cwd = scratch) {
    const { status, stdout, stderr } = shell(script, cwd, env);
    assert.deepEqual([status, stderr], [0, ""], script);
    return stdout;
}

const lines = (text) => text.split("\n").filter(Boolean);
const optionsOf = (command) => run([command, "--help"]).out.match(/(?<=^ {2}(-\w, )?)--[\w-]+/gm);

test("both libraries export the header's functions and nothing else, and keep every released one", () => {
    const header = fs.readFileSync(`${prefix}/include/gadgetry.h`, "utf8");
    const declared = header.match(/(?<=^(?!typedef)\w.*[ *])gadgetry_\w+(?=\()/gm).sort();
    for (const listing of [`-D ${lib}/libgadgetry.so`, `-g ${lib}/libgadgetry.a`]) {
        const symbols = outputOf(`nm --defined-only ${listing}`).match(/(?<=^\w+ \w )\S+/gm);
        assert.deepEqual(symbols.sort(), declared);
    }
    for (const release of fs.readdirSync("tests/released"))
        for (const name of lines(fs.readFileSync(`tests/released/${release}/symbols.txt`, "utf8")))
            assert.ok(declared.includes(name), name);
});

test("each release's header still fits the library", () => {
    for (const release of fs.readdirSync("tests/released")) {
        const check = path.resolve("tests/released", release, "interface.c");
        outputOf(`cc -std=c11 -Werror -fsyntax-only ${check} $(pkg-config --cflags gadgetry)`);
    }
});

test("a C++ program with its own jansson and names links the static library", () => {
    const source = `#include <gadgetry.h>
        #include <jansson.h>
        #include <vector>
        extern "C" int scope_try() { return 0; }
        int main() {
            std::vector<int> statuses;
            json_decref(json_object());
            gadgetry_job *job = gadgetry_job_new("solve");
            gadgetry_job_add_text(job, "formula", "a & !a", 6);
            statuses.push_back(gadgetry_job_run(job, nullptr, nullptr));
            return statuses[0] != GADGETRY_NO;
        }`;
    const flags = "$(pkg-config --static --cflags --libs gadgetry jansson)";
    const linking = OTHER_CADICAL
        ? `${lib}/libgadgetry.a -Wl,-rpath,${path.dirname(process.env.GADGETRY_CADICAL)}`
        : "-static";
    outputOf(`c++ ${file(source, "own.cpp")} ${linking} ${flags} -o own && ./own`);
});

test("the library gives what the command does, for every command", () => {
    const cwd = path.join(workplace(), "examples");
    const python = (call) =>
        outputOf(
            `python3 -B -c 'from library.gadgetry import *\nprint(end="".join(r.output for r in ${call} if not r.channel))'`,
            cwd,
        );
    for (const name of commandNames()) {
        const example = /^Example: gadgetry (.*)/m.exec(run([name, "--help"]).out)[1];
        const [, words, output] = /^(.*?)(?: -o (.*))?$/.exec(example);
        const printed = outputOf(`gadgetry ${example}`, cwd);
        const expected = output ? fs.readFileSync(path.join(cwd, output), "utf8") : printed;
        const [before, ...options] = words.split(" --");
        const inputs = before.replace("part-*", "part-0").split(" ");
        const settings = options.map((option) => {
            const [key, value] = option.split(" ");
            const isOperand = value?.endsWith(".txt");
            if (isOperand) inputs.push(value);
            return `${key}=${isOperand ? "True" : `"${value}"`}`;
        });
        const call = `run(${[...inputs.map((input) => `"${input}"`), ...settings]})`;
        assert.equal(python(call), expected, call);
    }
    const shard = `[Text("elsewhere" + end, open("part-0" + end).read()) for end in ("", ".receipt")]`;
    assert.equal(python(`run("merge", *${shard})`), run(["census", "--size", "4"]).out);
});

test("the man page has every command and option, and groff has no complaint", () => {
    const page = outputOf("MANWIDTH=200 LC_ALL=C.UTF-8 man --warnings gadgetry");
    for (const name of commandNames()) {
        assert.match(page, new RegExp(`^ +${name}\\b`, "m"));
        for (const option of optionsOf(name)) assert.ok(page.includes(option), option);
    }
});

const COMPLETIONS = [
    ["con", ["convert"]],
    ["solve --un", ["--uniform", "--unique"]],
    ["count --un", []],
    ["reduce --to r", ["regex-crossword", "regex-game", "rush-hour"]],
    ["convert --format p", ["princeton"]],
    ["generate --seed 3 car", ["card-game", "cards"]],
    ["generate cards --difficulty h", ["hard"]],
    ["generate cards --difficulty=e", ["easy"]],
];

test("bash completes commands, options and values", () => {
    const complete = (typed) => {
        const words = typed.replace("=", " = ");
        const script = `source ${prefix}/share/bash-completion/completions/gadgetry
            COMP_WORDS=(gadgetry ${words}); COMP_CWORD=$((\${#COMP_WORDS[@]} - 1))
            _gadgetry; printf '%s\\n' "\${COMPREPLY[@]}"`;
        return lines(outputOf(script)).sort();
    };
    for (const [typed, offered] of COMPLETIONS) assert.deepEqual(complete(typed), offered, typed);
    for (const name of commandNames())
        assert.deepEqual(complete(`${name} --`), optionsOf(name).sort());
});

// Zsh completes only at a terminal. There Ctrl-T is made to insert every match, and echo shows them.
test("zsh completes commands, options, values and files", () => {
    const cases = [...COMPLETIONS, ["solve examples/hex", ["examples/hexagon.txt"]]];
    const settings = `fpath=(${prefix}/share/zsh/site-functions $fpath)
        autoload compinit && compinit -u -D
        zle -C every complete-word _generic && bindkey '^T' every
        zstyle ':completion:every:*' completer _all_matches _complete
        zstyle ':completion:every:*' insert true
        gadgetry() { print -r -- "$@" >>completed }`;
    const typing = cases.map(([typed]) => `zpty -w shell $'gadgetry ${typed}\\x14'`);
    const script = `zmodload zsh/zpty
        zpty shell zsh -f -i
        zpty -w shell 'source ${file(settings)}; print read""y'
        zpty -r shell seen '*ready*'
        ${typing.join("\nsleep 0.1\n")}
        zpty -w shell 'print don""e'
        zpty -r shell seen '*done*'`;
    const cwd = workplace();
    outputOf(`TERM=xterm timeout 60 zsh -f ${file(script)}`, cwd);
    const completed = lines(fs.readFileSync(path.join(cwd, "completed"), "utf8"));
    for (const [i, [typed, offered]] of cases.entries()) {
        const words = typed.split(" ");
        const added = completed[i].split(" ").slice(words.length - 1);
        const values = added.map((word) => word.replace(/.*=/, "")).sort();
        assert.deepEqual(values, offered.length ? offered : words.slice(-1), typed);
    }
});

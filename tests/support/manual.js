// Reads the manual, and runs its commands as a user would.
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { GADGETRY, run, scratch } from "./command.js";

const pagesIn = (folder) =>
    fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
        const where = path.join(folder, entry.name);
        return entry.isDirectory() ? pagesIn(where) : where.endsWith(".md") ? [where] : [];
    });

export const PAGES = ["README.md", ...pagesIn("docs")];

export function blocks(page, language) {
    const fence = new RegExp("^```" + language + "\\n(.*?)^```", "gms");
    return [...fs.readFileSync(page, "utf8").matchAll(fence)].map((match) => match[1]);
}

export function commandNames() {
    const listing = /Commands:\n(.*?)\n\n/s.exec(run(["--help"]).out)[1];
    return listing.match(/(?<=^ {2})[a-z]+/gm);
}

// A folder to work in, with a copy of the examples.
export function workplace() {
    const folder = fs.mkdtempSync(path.join(scratch, "work"));
    fs.cpSync("examples", path.join(folder, "examples"), { recursive: true });
    fs.symlinkSync(path.resolve("scripts"), path.join(folder, "scripts"));
    return folder;
}

export const environment = (variables) => ({
    ...process.env,
    ...variables,
    PATH: [variables.PATH, path.dirname(GADGETRY), process.env.PATH].filter(Boolean).join(":"),
});

export const shell = (script, cwd, variables = {}) =>
    spawnSync("bash", ["-c", script], { cwd, env: environment(variables), encoding: "utf8" });

let installation;

// An installed copy, and the environment in which tools find it.
export function installed() {
    if (installation) return installation;
    const prefix = path.join(scratch, "prefix");
    execFileSync("cmake", ["--install", path.dirname(GADGETRY), "--prefix", prefix]);
    const lib = path.join(prefix, fs.existsSync(`${prefix}/lib64`) ? "lib64" : "lib");
    const env = {
        PATH: `${prefix}/bin`,
        LD_LIBRARY_PATH: lib,
        PKG_CONFIG_PATH: `${lib}/pkgconfig`,
        CMAKE_PREFIX_PATH: prefix,
        MANPATH: `${prefix}/share/man`,
    };
    return (installation = { prefix, lib, env });
}

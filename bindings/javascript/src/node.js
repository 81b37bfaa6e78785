// The package as Node sees it: the same, but able to read files.
import { readFileSync } from "node:fs";
import { files } from "./arguments.js";

files.read = (path) => readFileSync(typeof path === "string" ? path : new URL(path.href));

export * from "./index.js";

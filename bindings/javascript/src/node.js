// The package as Node sees it: the same, but able to read files.
import { readFileSync } from "node:fs";
import { files } from "./arguments.js";

files.read = (path) => readFileSync(path);

export * from "./index.js";

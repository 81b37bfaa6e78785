import js from "@eslint/js";
import globals from "globals";

export default [
    { ignores: ["build*/"] },
    js.configs.recommended,
    {
        ignores: ["web/**", "!web/bundle.js", "bindings/**"],
        languageOptions: { globals: globals.node },
    },
    { files: ["bindings/**/*.js"], languageOptions: { globals: globals["shared-node-browser"] } },
    {
        files: ["web/**/*.js", "tests/web/*.js", "tests/support/browser.js", "bench/page.js"],
        languageOptions: { globals: globals.browser },
    },
];

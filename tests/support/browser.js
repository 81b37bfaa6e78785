// Drives the built page as a user would, in Chromium and, through WebDriver BiDi, in Firefox.
// BROWSERS=firefox runs the tests in one of them.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { deflateSync } from "node:zlib";
import { chromium, firefox } from "playwright-core";
import { scratch } from "./command.js";

export const PAGE = path.resolve("build/gadgetry.html");
export const ADDRESS = pathToFileURL(PAGE).href;
export const DESKTOP = { viewport: { width: 1280, height: 900 } };
export const PROJECTOR = { viewport: { width: 1280, height: 720 } };
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
export const BROWSERS = (process.env.BROWSERS ?? "chromium firefox").split(" ");
const PATIENCE_MS = 45000;

const downloadsPath = fs.mkdtempSync(path.join(scratch, "downloads"));
const onPath = (name) =>
    execFileSync("sh", ["-c", `command -v ${name}`], { encoding: "utf8" }).trim();

// Firefox takes the user's preferences when it starts, and Chromium in each context.
export function launch(name, isDark = false) {
    if (name === "chromium")
        return chromium.launch({
            executablePath: process.env.CHROMIUM ?? onPath("chromium-headless-shell"),
            downloadsPath,
        });
    return firefox.launch({
        channel: "moz-firefox",
        executablePath: process.env.FIREFOX ?? onPath("firefox-esr"),
        downloadsPath,
        firefoxUserPrefs: {
            "ui.prefersReducedMotion": 1,
            "ui.systemUsesDarkTheme": Number(isDark),
        },
    });
}

export const example = (name) => fs.readFileSync(`examples/${name}.txt`, "utf8");
export const fragmentFor = (tab, work) =>
    `#${tab}/1/${deflateSync(JSON.stringify(work)).toString("base64url")}`;

// Waits until the function gives something.
export async function until(find) {
    for (const end = Date.now() + PATIENCE_MS; Date.now() < end;) {
        const found = await find();
        if (found) return found;
        await new Promise((resolve) => setTimeout(resolve, 20));
    }
    assert.fail(`this never came: ${find}`);
}

// Runs in the page. Presses the one button of that name, if a name is given, and then waits until the
// view has caught up with all that the user did.
async function pressAndSettle({ name, patience }) {
    const end = Date.now() + patience;
    const wait = async (what, find) => {
        for (; Date.now() < end; await new Promise((resolve) => setTimeout(resolve, 5)))
            if (find()) return find();
        throw new Error(`this never came: ${what}`);
    };
    const isNamed = (each) =>
        (each.getAttribute("aria-label") ?? each.textContent) === name && each.checkVisibility();
    if (name) {
        const button = await wait(name, () =>
            [...document.querySelectorAll("button")].find(isNamed),
        );
        button.focus();
        button.click();
    }
    const atRest = 'main[aria-busy="false"] > :not([hidden])[aria-busy="false"]';
    await wait("rest", () => document.querySelector(atRest));
}

// Runs in the page. What Save would write, without the download.
function interceptSave() {
    const { createObjectURL } = URL;
    const { click } = HTMLAnchorElement.prototype;
    return new Promise((resolve) => {
        URL.createObjectURL = (blob) => (resolve(blob.text()), "");
        HTMLAnchorElement.prototype.click = () => {
            URL.createObjectURL = createObjectURL;
            HTMLAnchorElement.prototype.click = click;
        };
        [...document.querySelectorAll("button")]
            .find((each) => each.textContent === "Save")
            .click();
    });
}

export class User {
    constructor(page) {
        this.page = page;
        this.view = page.locator("main > :not([hidden])");
        this.board = this.view.locator(".viewport:visible");
    }

    button = (name) => this.page.getByRole("button", { name, exact: true });
    click = (name) => this.button(name).click();
    field = (name) => this.view.getByLabel(name, { exact: true }).filter({ visible: true });
    cell = (row, column) => this.board.locator(`[data-row="${row}"][data-column="${column}"]`);
    texts = (selector) => this.view.locator(selector).filter({ visible: true }).allTextContents();
    letters = async () => (await this.settled(), await this.texts("svg .letter")).join("");
    settled = () => this.page.evaluate(pressAndSettle, { patience: PATIENCE_MS });
    browserName = () => this.page.context().browser().browserType().name();

    // Waits until an element of the view, or with `within` of another place, has such text.
    sees(selector, text, within = this.view) {
        return within.locator(selector).filter({ hasText: text, visible: true }).first().waitFor();
    }

    told = (text) => this.sees(".status .words", text);
    judged = (text) => this.sees(".facts li", text);
    notified = (text) => this.sees(".notice", text, this.page);

    // Presses each button, and waits for what that brings. It is much quicker than a mouse.
    async does(...names) {
        for (const name of names)
            await this.page.evaluate(pressAndSettle, { name, patience: PATIENCE_MS });
    }

    async fills(name, text) {
        await this.field(name).fill(text);
        await this.settled();
    }

    // Firefox's driver cannot fill a number field that has a value.
    async enters(name, number) {
        await this.field(name).focus();
        await this.keys("Control+a", ...String(number), "Enter");
        await this.settled();
    }

    async selects(name, label) {
        await this.field(name).selectOption({ label });
        await this.settled();
    }

    async keys(...keys) {
        for (const key of keys) await this.page.keyboard.press(key);
    }

    // All in one task of the page, so that no answer of the engine comes between them.
    async burst(...keys) {
        await this.page.evaluate((keys) => {
            for (const key of keys) {
                const target = document.activeElement;
                const event = new KeyboardEvent("keydown", {
                    key,
                    bubbles: true,
                    cancelable: true,
                });
                if (!target.dispatchEvent(event) || !("value" in target)) continue;
                target.value += key;
                target.dispatchEvent(new InputEvent("input"));
            }
        }, keys);
        await this.settled();
    }

    async paste(text) {
        await this.page.evaluate((text) => {
            const event = new Event("paste", { bubbles: true });
            event.clipboardData = { getData: () => text, files: [] };
            document.activeElement.dispatchEvent(event);
        }, text);
        await this.settled();
    }

    // Firefox's driver may take so long between two clicks that they count as single ones.
    async doubleClick(name) {
        if (this.browserName() === "chromium") return this.button(name).dblclick();
        await this.click(name);
        await this.button(name).dispatchEvent("click", { detail: 2 });
    }

    tap = (place) => (this.browserName() === "firefox" ? place.click() : place.tap());

    async visit(fragment) {
        await this.page.goto(ADDRESS + fragment);
        await this.settled();
    }

    async reload() {
        await this.page.reload();
        await this.settled();
    }

    // In the same browser, with the same local storage.
    async newWindow(fragment = "") {
        const other = new User(await this.page.context().newPage());
        await other.visit(fragment);
        return other;
    }

    // Firefox shows one file dialog in a second at most, so this goes past the Open button.
    choose = (contents, name = "puzzle.txt") =>
        this.page
            .locator("input[type=file]")
            .setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(contents) });

    async open(contents, name) {
        await this.choose(contents, name);
        await this.settled();
    }

    // BiDi does not tell of a download from a blob, so the folder is watched.
    async download(button = "Save") {
        const old = new Set(fs.readdirSync(downloadsPath));
        await this.click(button);
        return until(() => {
            const added = fs.readdirSync(downloadsPath).filter((name) => !old.has(name));
            if (added.length !== 1 || /\.(part|crdownload)$/.test(added[0])) return null;
            const where = path.join(downloadsPath, added[0]);
            return fs.statSync(where, { throwIfNoEntry: false })?.size && where;
        });
    }

    saved = () => this.page.evaluate(interceptSave);

    // The fragment of the address that Share offers, by default or for that choice.
    async share(choice) {
        await this.does("Share");
        await this.notified("This address holds");
        if (choice) {
            await this.does(choice);
            await this.notified("This address holds your work");
        }
        return new URL(await this.page.getByLabel("Address to share").inputValue()).hash;
    }

    // The middle of a cell of a Rush Hour board, on the screen.
    async pixel(row, column) {
        await this.board.scrollIntoViewIfNeeded();
        const [x, y, scale] = (await this.board.getAttribute("data-view")).split(" ").map(Number);
        const box = await this.board.boundingBox();
        return [box.x + (column + 0.5 - x) * scale, box.y + (row + 0.5 - y) * scale];
    }

    async drag(from, to) {
        await this.settled();
        await this.page.mouse.move(...(await this.pixel(...from)));
        await this.page.mouse.down();
        await this.page.mouse.move(...(await this.pixel(...to)), { steps: 3 });
        await this.page.mouse.up();
    }

    // Each frame lists where the fingers are. Firefox's driver has only a mouse, for one finger.
    async touch(...frames) {
        if (this.browserName() === "firefox") {
            for (const [i, [finger]] of frames.entries()) {
                await this.page.mouse.move(...finger);
                if (!i) await this.page.mouse.down();
            }
            return this.page.mouse.up();
        }
        const session = await this.page.context().newCDPSession(this.page);
        for (const [i, fingers] of [...frames, []].entries())
            await session.send("Input.dispatchTouchEvent", {
                type: !i ? "touchStart" : fingers.length ? "touchMove" : "touchEnd",
                touchPoints: fingers.map(([x, y], id) => ({ x, y, id })),
            });
    }
}

const browsers = {};

// A test in a fresh profile of each browser, which must log no error and ask the network for nothing.
export function pageTest(name, fragment, body, { before, ...device } = DESKTOP) {
    for (const kind of BROWSERS)
        test(`${name} (${kind})`, async () => {
            const isDark = kind === "firefox" && device.colorScheme === "dark";
            const browser = await (browsers[kind + isDark] ??= launch(kind, isDark));
            const context = await browser.newContext({
                reducedMotion: "reduce",
                ...DESKTOP,
                ...device,
            });
            const complaints = [];
            context.on("weberror", (error) => complaints.push(error.error().stack));
            context.on("dialog", (dialog) => complaints.push(`a dialog: ${dialog.message()}`));
            context.on("console", (message) => complaints.push(message.text()));
            context.on("request", (request) => {
                const url = request.url();
                if (!url.startsWith(ADDRESS) && !/^(blob|data):/.test(url)) complaints.push(url);
            });
            context.setDefaultTimeout(PATIENCE_MS);
            try {
                if (before) await context.addInitScript(before);
                const user = new User(await context.newPage());
                await user.visit(fragment);
                await body(user);
            } finally {
                await context.close();
                assert.deepEqual(complaints, []);
            }
        });
}

export const closeBrowserAfterwards = () =>
    after(() => Promise.all(Object.values(browsers).map(async (each) => (await each).close())));

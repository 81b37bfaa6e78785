// Drives the built page in Chromium, as a user would.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import path from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const PAGE = path.resolve("build/gadgetry.html");
export const ADDRESS = pathToFileURL(PAGE).href;
export const DESKTOP = { viewport: { width: 1280, height: 900 } };
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

const executablePath =
    process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim();
export const launch = () => chromium.launch({ executablePath });

export class User {
    constructor(page) {
        this.page = page;
        this.view = page.locator("main > :not([hidden])");
        this.board = this.view.locator(".viewport:visible");
    }

    button = (name) => this.page.getByRole("button", { name, exact: true });
    click = (name) => this.button(name).click();
    field = (name) => this.view.getByLabel(name, { exact: true });
    cell = (row, column) => this.board.locator(`[data-row="${row}"][data-column="${column}"]`);
    letters = async () => (await this.board.locator(".letter").allTextContents()).join("");

    // Waits until an element of the view, or with `within` of another place, has such text.
    sees(selector, text, within = this.view) {
        return within.locator(selector).filter({ hasText: text }).first().waitFor();
    }

    told = (text) => this.sees(".status .words", text);
    notified = (text) => this.sees(".notice", text, this.page);

    async visit(fragment) {
        await this.page.goto(ADDRESS + fragment);
        await this.board.waitFor();
    }

    async choose(contents, name = "puzzle.txt") {
        const chooser = this.page.waitForEvent("filechooser");
        await this.click("Open");
        const buffer = Buffer.from(contents);
        await (await chooser).setFiles({ name, mimeType: "text/plain", buffer });
    }

    // Opens a file, and waits for the board that replaces the present one.
    async open(contents, name) {
        const old = await this.board.elementHandle();
        await this.choose(contents, name);
        await old.waitForElementState("hidden");
        await this.board.waitFor();
    }

    async download(button = "Save") {
        const started = this.page.waitForEvent("download");
        await this.click(button);
        return (await started).path();
    }

    // The middle of a cell of a Rush Hour board, on the screen.
    async pixel(row, column) {
        await this.board.scrollIntoViewIfNeeded();
        const [x, y, scale] = (await this.board.getAttribute("data-view")).split(" ").map(Number);
        const box = await this.board.boundingBox();
        return [box.x + (column + 0.5 - x) * scale, box.y + (row + 0.5 - y) * scale];
    }

    async drag(from, to) {
        await this.page.mouse.move(...(await this.pixel(...from)));
        await this.page.mouse.down();
        await this.page.mouse.move(...(await this.pixel(...to)), { steps: 3 });
        await this.page.mouse.up();
    }

    // Each frame lists where the fingers are.
    async touch(...frames) {
        const session = await this.page.context().newCDPSession(this.page);
        for (const [i, fingers] of [...frames, []].entries())
            await session.send("Input.dispatchTouchEvent", {
                type: !i ? "touchStart" : fingers.length ? "touchMove" : "touchEnd",
                touchPoints: fingers.map(([x, y], id) => ({ x, y, id })),
            });
    }
}

let browser;

// A test in a fresh tab, which must log no error and ask the network for nothing.
export function pageTest(name, fragment, body, device = DESKTOP) {
    test(name, async () => {
        const context = await (
            await (browser ??= launch())
        ).newContext({
            reducedMotion: "reduce",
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
        context.setDefaultTimeout(30000);
        try {
            const user = new User(await context.newPage());
            await user.visit(fragment);
            await body(user);
        } finally {
            await context.close();
            assert.deepEqual(complaints, []);
        }
    });
}

export const closeBrowserAfterwards = () => after(async () => (await browser)?.close());

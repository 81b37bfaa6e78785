// The page's worker has a small stack, and must still take all that is within the limits.
import assert from "node:assert/strict";
import { closeBrowserAfterwards, pageTest } from "../support/browser.js";
import { DEEP_INPUTS } from "../support/deep_inputs.js";

closeBrowserAfterwards();

// Keeps the address of the worker's script, so that the test can start a second one.
function noteWorker() {
    const Original = globalThis.Worker;
    globalThis.Worker = function (address) {
        globalThis.workerAddress = address;
        return new Original(address);
    };
}

function askWorker(job) {
    const worker = new globalThis.Worker(globalThis.workerAddress);
    worker.postMessage({ id: 1, job });
    return new Promise((resolve) => {
        worker.onmessage = ({ data }) => data.progress || (worker.terminate(), resolve(data));
    });
}

pageTest(
    "deep inputs do not overflow the worker's stack",
    "#play",
    async ({ page }) => {
        for (const { command: line, text, expected } of DEEP_INPUTS) {
            const [command, option, value = true] = line.split(" ");
            const options = { json: true, ...(option && { [option.slice(2)]: value }) };
            const { crash, delivery } = await page.evaluate(askWorker, {
                command,
                options,
                inputs: [{ name: "deep", data: text }],
            });
            assert.equal(crash, undefined, `${line} ${text.slice(0, 60)}`);
            const result = JSON.parse(delivery.results[0].output);
            for (const [member, wanted] of Object.entries(expected))
                assert.deepEqual(result[member], wanted);
        }
    },
    { before: noteWorker },
);

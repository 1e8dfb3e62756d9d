// Runs the tests of page/ in each browser, where they load the package through a plain import map.
import assert from "node:assert/strict";
import { EventEmitter, on } from "node:events";
import { describe, test } from "node:test";

import { browsers, keepPicture, serve } from "./browsers.js";

const LIMIT = 900_000;

describe("the tests of the page pass in both browsers", { concurrency: true }, () => {
  for (const [name, open] of Object.entries(browsers)) {
    test(`${name} runs every test of the page`, async (t) => {
      const posts = new EventEmitter();
      const reports = on(posts, "post", { signal: AbortSignal.timeout(LIMIT) });
      const { address } = await serve((report) => posts.emit("post", report));
      t.after(await open(`${address}/page/index.html?${new URLSearchParams({ only: process.env.DFX_ONLY ?? "" })}`));
      let count = 0;
      for await (const [{ title, error, picture, seconds, isEnd }] of reports) {
        if (isEnd) {
          assert.equal(error, undefined);
          return assert.ok(count > 0);
        }
        if (picture) {
          keepPicture(`${name} ${title}`, picture);
        }
        count++;
        await t.test(`${name}: ${title} (${seconds.toFixed(1)} s)`, () => error && assert.fail(error));
      }
    });
  }
});

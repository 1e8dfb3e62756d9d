// The installed package as tools meet it: Node.js, the type checker, and a bundler.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { GAME, ROOT, bundle } from "./browsers.js";

const run = (command, ...words) => spawnSync(command, words, { cwd: GAME, encoding: "utf8" });

test("importing it on a server does no harm", () => {
  const script = `
    await import("three");
    const before = Object.getOwnPropertyNames(globalThis).length;
    for (const name of ["three", "three/cutout.js", "three/overlap.js", "three/ground.js"]) {
      console.log(...Object.keys(await import("depthfx/" + name)));
    }
    console.log(Object.getOwnPropertyNames(globalThis).length - before);`;
  const { stdout, stderr } = run(process.execPath, "--input-type=module", "--eval", script);
  assert.equal(stderr + stdout, "DepthFX\nCutouts\nOverlap\nGround\n0\n");
});

test("its types accept the examples, and refuse a wrong word", () => {
  const wrong = `import type { DepthFX } from "depthfx/three";
    import type { Mesh } from "three";
    export const mark = (fx: DepthFX, mesh: Mesh) => fx.highlight(mesh, { fill: { color: "red", pattern: "plaid" } });`;
  const { compilerOptions } = JSON.parse(readFileSync(new URL("integrations/three/tsconfig.json", ROOT)));
  Object.assign(compilerOptions, { noEmit: true, declaration: false, emitDeclarationOnly: false, jsx: "react-jsx" });
  writeFileSync(new URL("wrong.ts", GAME), wrong);
  writeFileSync(
    new URL("tsconfig.json", GAME),
    JSON.stringify({ compilerOptions, include: ["wrong.ts", "examples", "benchmark"] }),
  );
  const { stdout } = run(new URL("node_modules/.bin/tsc", ROOT).pathname);
  assert.match(stdout, /^wrong\.ts.*"plaid".* is not assignable.*\n$/);
});

test("a page that only highlights downloads no more than docs/three.md says", () => {
  writeFileSync(new URL("small.js", GAME), 'export { DepthFX } from "depthfx/three";');
  bundle("small.js", "--minify", "--external:three");
  const size = gzipSync(readFileSync(new URL("bundled.js", GAME)), { level: 9 }).length / 1000;
  const [, stated] = /under (\d+) KB/.exec(readFileSync(new URL("docs/three.md", ROOT), "utf8"));
  assert.ok(size < Number(stated), `it is ${size} KB`);
});

// What makes the package small changes nothing that it does.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

import { format } from "../../integrations/three/src/core/format.js";
import { paste } from "../../integrations/three/src/core/glsl.js";
import { Heap } from "../../integrations/three/src/core/heap.js";
import { unpack } from "../../integrations/three/src/core/unpack.js";
import { pack } from "../../integrations/three/tools/pack.js";
import { gather } from "../../integrations/three/tools/shaders.js";

/** SPIR-V has no gl_DepthRange. */
const HEAD = `#version 450 core
uniform struct depth_range { float near, far, diff; } u_depth_range;
${[0, 1, 2].map((digit) => `#define OPTIONS_DIGIT_${digit} 1\n`).join("")}`;

async function unpackBuilt(effect) {
  return unpack((await import(`../../build/npm/built/${effect}.js`)).default.packed);
}

function scratchFolder(t) {
  const folder = mkdtempSync(join(tmpdir(), "depthfx-"));
  t.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** With no names in it. */
function spirv(cwd, files, name) {
  const file = /\.vert\./.test(name) ? "stage.vert" : "stage.frag";
  const text = paste(files, "precision.glsl") + paste(files, name);
  writeFileSync(join(cwd, file), HEAD + text.replaceAll("gl_DepthRange", "u_depth_range"));
  const words = ["-G", "-g0", "--auto-map-locations", "--auto-map-bindings", "-o", "stage.spv", file];
  const { status, stdout, error } = spawnSync("glslangValidator", words, { cwd, encoding: "utf8" });
  assert.equal(status, 0, `${name}: ${error ?? stdout}`);
  return readFileSync(join(cwd, "stage.spv"));
}

for (const [effect, least] of [
  ["highlight", 6],
  ["cutout", 2],
  ["ground", 6],
]) {
  test(`each packed shader of ${effect} compiles to the same SPIR-V as its source`, async (t) => {
    const { glsl } = await unpackBuilt(effect);
    const sources = gather(["precision.glsl", effect]);
    const stages = Object.keys(sources).filter((name) => /\.(vert|frag)\./.test(name));
    const folder = scratchFolder(t);
    assert.ok(stages.length >= least);
    for (const name of stages) {
      assert.ok(spirv(folder, glsl, name).equals(spirv(folder, sources, name)), name);
    }
  });
}

test("each module unpacks to the bytes that were built", async () => {
  for (const effect of ["highlight", "cutout", "overlap", "ground"]) {
    const built = readFileSync(new URL(`../../build/npm/wasm/${effect}.wasm.lean`, import.meta.url));
    assert.ok(built.equals((await unpackBuilt(effect)).wasm), effect);
  }
});

test("packing keeps any bytes, even where the code ends within an instruction", async () => {
  const pairs = Array.from({ length: 2 * 256 * 8 }, (_, at) => (at % 2 ? (at * 37) % 251 : (at >> 1) % 256));
  const glsl = { "a.frag.glsl": '#include "_0"\nvec2 Ab(A a){return a.b*1.e-3;}', _0: "" };
  for (const ending of [[], [0x28], [0x28, 2], [0x41, 0x80]]) {
    const size = pairs.length + ending.length;
    const wasm = Uint8Array.from([
      ...Array(8).keys(),
      10,
      128 + (size % 128),
      size >> 7,
      ...pairs,
      ...ending,
      11,
      1,
      7,
    ]);
    assert.deepEqual(await unpack(await pack(wasm, glsl)), { wasm, glsl });
  }
});

test("messages are formatted as printf does it, and cut to their room", () => {
  const heap = new Heap({ memory: { buffer: new ArrayBuffer(512) } });
  const { ints, doubles } = heap.views;
  const [pattern, word, values, to] = [8, 96, 128, 256];
  heap.setText(pattern, 80, "%d %g %u 0x%X %.0f %s %.3s %lu %c 5%%");
  heap.setText(word, 16, "subject");
  ints.set([-7, 0, 0, 0, -1, 0x8cd6, 0, 0, word, word, 12, 120], values / 4);
  doubles[values / 8 + 1] = Math.fround(0.1);
  doubles[values / 8 + 3] = 2047.75;
  const wanted = "-7 0.1 4294967295 0x8CD6 2048 subject sub 12 x 5%";
  assert.equal(format(heap, to, 200, pattern, values), wanted.length);
  assert.equal(heap.text(to), wanted);
  assert.equal(format(heap, to, 7, pattern, values), wanted.length);
  assert.equal(heap.text(to), "-7 0.1");
});

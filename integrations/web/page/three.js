// A tunable's settings as JavaScript, for the three.js package, whose options have the words of scene files.
import { indented, sceneKeys } from "./snippets.js";

/** @import { Tunable } from "./engine.js" */

const CUTTABLE = "const cutouts = await Cutouts.create(fx);\ncutouts.add(walls);\n";

/** @param {object} options */
const literal = (options) =>
  indented(options)
    .replace(/^( +)"(\w+)":/gm, "$1$2:")
    .replace(/^( +texture: )(".*")/gm, "$1new THREE.TextureLoader().load($2)");

/**
 * The surface's own colour belongs to its material, where three keeps the opacity apart.
 * @param {Record<string, any>} keys
 */
function overlapLines({ color, unlit, overlap }) {
  const opacity = parseInt(color.slice(7) || "ff", 16) / 255;
  return [
    `mesh.material.color.set("${color.slice(0, 7)}");`,
    `mesh.material.opacity = ${Number(opacity.toFixed(3))};`,
    "const overlap = await Overlap.create(fx);",
    `overlap.apply(mesh.material, ${literal({ ...overlap, unlit })});`,
  ];
}

/** @param {Tunable} tunable */
export function asThree(tunable) {
  const keys = sceneKeys(tunable);
  switch (tunable.kind) {
    case "overlap":
      return `${overlapLines(keys).join("\n")}\n`;
    case "ground":
      return `const ground = await Ground.create(fx, mesh, ${literal(keys.snow)});\n`;
    default:
      return `${keys.cutout ? CUTTABLE : ""}fx.highlight(mesh, ${literal(keys)});\n`;
  }
}

// What hides a subject. In three, glass and sprites write depth unless told not to; here they hide nothing.
import { NormalBlending } from "three";

import { writesDepth } from "../core/depth.js";

/**
 * Of things that three draws after the opaque ones. A picture is taken to have holes, unless they are cut out.
 * @param {{material: import("three").Material}} item
 */
export function isSolid({ material }) {
  const { map, alphaMap, transmission, isShaderMaterial } = Object(material);
  const hasHoles = (map || alphaMap || isShaderMaterial) && !material.alphaTest;
  return material.opacity >= 1 && !transmission && !hasHoles && material.blending === NormalBlending;
}

/**
 * Where see-through things are about to spoil the depth: the solid ones among them. Otherwise nothing.
 * @param {import("three").WebGLRenderList} list
 */
export function findLateSolids({ transmissive, transparent }) {
  const writers = [...transmissive, ...transparent].filter(writesDepth);
  const solids = writers.filter(isSolid);
  return solids.length < writers.length ? solids : undefined;
}

// The textures of a frame's patterns. The library reads one with its top row first and in the frame's colour space,
// which is seldom how three holds it, so it gets a copy that shares the picture.
import { DataTexture, NoColorSpace, RepeatWrapping, SRGBColorSpace } from "three";

import { WeakList } from "../core/weak-list.js";

export const MAX_TEXTURES = 4;

export class Patterns {
  /** @type {WeakList<Texture, {copy: Texture, version: number}[]>} for sRGB frames, and for linear ones */
  #copies = new WeakList((copies) => copies.forEach(({ copy }) => copy.dispose()));
  /** For a picture that has yet to load. */
  #clear = Object.assign(new DataTexture(new Uint8Array(4)), { needsUpdate: true });

  /**
   * The WebGL texture.
   * @param {import("three").WebGLRenderer} renderer
   * @param {Texture} given
   * @param {number} space a dfx_color_space
   */
  upload(renderer, given, space) {
    const texture = given.version && given.image && Object(given.image).complete !== false ? given : this.#clear;
    const copies = this.#copies.get(texture) ?? this.#copies.set(texture, []);
    if (copies[space]?.version !== texture.version) {
      const copy = copies[space]?.copy.copy(texture) ?? texture.clone();
      copy.flipY = copy.premultiplyAlpha = false;
      copy.wrapS = copy.wrapT = RepeatWrapping;
      copy.colorSpace = space ? SRGBColorSpace : NoColorSpace;
      copies[space] = { copy, version: texture.version };
    }
    renderer.initTexture(copies[space].copy);
    return Object(renderer.properties.get(copies[space].copy)).__webglTexture;
  }

  release() {
    this.#copies.clear();
  }
}

/** @typedef {import("three").Texture} Texture */

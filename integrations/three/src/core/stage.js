// Calls the effects at fixed moments of each render of a scene. three has no hook for those, so for the length of a
// render the scene gets empty meshes that sort to them.
import { BufferGeometry, Group, Mesh, RawShaderMaterial } from "three";

import { refuse } from "./options.js";
import { WeakList } from "./weak-list.js";

/** Objects with a higher renderOrder are drawn after the moment "counted". */
export const COUNTED_ORDER = 2 ** 40;

/** @type {WeakMap<object, Stage>} by the DepthFX that a game holds */
export const stages = new WeakMap();

/** @type {WeakMap<object, {stages: Set<Stage>, undo: () => void}>} */
const watches = new WeakMap();

/** @param {unknown} fx */
export function stageOf(fx) {
  return stages.get(Object(fx)) ?? refuse("fx", fx, "a DepthFX that is not disposed of");
}

/**
 * Has a stage told of each render, until the returned function is called.
 * @param {import("three").WebGLRenderer} renderer
 * @param {Stage} stage
 */
function watch(renderer, stage) {
  let shared = watches.get(renderer);
  if (!shared) {
    const { render } = renderer;
    /** @type {typeof render} */
    const watched = (scene, camera) => {
      /** @type {(() => void)[]} */
      const undo = [];
      try {
        own.stages.forEach((each) => each.enter(scene, camera, undo));
        render.call(renderer, scene, camera);
      } finally {
        undo.reverse().forEach((step) => step());
      }
    };
    const undo = () => {
      // Something else may have wrapped it since, and then it stays.
      if (renderer.render === watched) {
        renderer.render = render;
        watches.delete(renderer);
      }
    };
    const own = (shared = { stages: /** @type {Set<Stage>} */ (new Set()), undo });
    renderer.render = watched;
    watches.set(renderer, own);
  }
  const { stages, undo } = shared;
  stages.add(stage);
  return () => stages.delete(stage) && !stages.size && undo();
}

/**
 * Lends a child to a parent for one render. It tells no listener, and the child has no parent of its own.
 * @param {import("three").Object3D} parent
 * @param {import("three").Object3D} child
 * @param {(() => void)[]} undo
 */
export function lend(parent, child, undo, isFirst = false) {
  parent.children[isFirst ? "unshift" : "push"](child);
  undo.push(() => parent.children.includes(child) && parent.children.splice(parent.children.indexOf(child), 1));
}

export class Stage {
  /** @type {Set<Effect>} */
  effects = new Set();
  /** @type {Render | undefined} the innermost that is running */
  current;
  /** @type {import("three").Camera | null} the one that the game has named as the viewer's */
  camera = null;
  /** @type {number | null} the game's clock, in seconds */
  time = null;
  /** @type {WeakList<import("three").Object3D, Map<number, import("../highlight/mark.js").Mark>>} by instance */
  marks = new WeakList();
  #geometry = new BufferGeometry();
  #materials;
  #early = new Group();
  #late = new Group();
  #unwatch;
  #onLoss = () => this.effects.forEach((effect) => effect.release());

  /**
   * @param {import("three").WebGLRenderer} renderer
   * @param {import("three").Scene} scene
   */
  constructor(renderer, scene) {
    this.renderer = renderer;
    this.scene = scene;
    const shaders = { vertexShader: "void main(){gl_Position=vec4(0);}", fragmentShader: "void main(){}" };
    this.#materials = [false, true].map(
      (transparent) => new RawShaderMaterial({ ...shaders, transparent, allowOverride: false }),
    );
    const [opaque, transparent] = this.#materials;
    const last = new Group().add(this.#cue("afterOpaque", opaque), this.#cue("last", transparent));
    this.#early.add(this.#cue("first", opaque), this.#cue("beforeTransparent", transparent));
    this.#late.add(this.#cue("counted", opaque), last);
    this.#early.renderOrder = -Number.MAX_VALUE;
    last.renderOrder = Number.MAX_VALUE;
    [this.#early, this.#late].forEach((group) => group.traverse((each) => each.layers.enableAll()));
    this.#unwatch = watch(renderer, this);
    renderer.domElement.addEventListener("webglcontextlost", this.#onLoss);
  }

  /** In seconds. */
  get now() {
    return this.time ?? performance.now() / 1000;
  }

  /**
   * @param {Moment} moment
   * @param {import("three").Material} material
   */
  #cue(moment, material) {
    const cue = new Mesh(this.#geometry, material);
    cue.renderOrder = COUNTED_ORDER;
    // This runs before anything is drawn, once three has chosen the target, and leaves out a cue that nobody awaits.
    cue.intersectsFrustum = () => {
      const render = /** @type {Render} */ (this.current);
      render.target = this.renderer.getRenderTarget();
      return render.effects.some((effect) => effect[moment]);
    };
    // Opaque things are also drawn into a target of three's own, for what is seen through transmissive ones.
    cue.onAfterRender = (renderer, _, camera) => {
      const render = /** @type {Render} */ (this.current);
      if (moment === "first" || renderer.getRenderTarget() === render.target) {
        render.effects.forEach((effect) => effect[moment]?.(camera, render));
      }
    };
    return cue;
  }

  /**
   * @param {import("three").Object3D} scene
   * @param {import("three").Camera} camera
   * @param {(() => void)[]} undo
   */
  enter(scene, camera, undo) {
    if (scene !== this.scene) {
      this.effects.forEach((effect) => effect.other?.(scene, undo));
      return;
    }
    const outer = this.current;
    const target = this.renderer.getRenderTarget();
    const isMirror = !!outer && (outer.isMirror || outer.camera !== camera);
    /** @type {Render} */
    const render = {
      camera,
      undo,
      effects: [],
      target: null,
      isMirror,
      isForViewer: this.camera ? camera === this.camera : !isMirror && !Object(target).isWebGLCubeRenderTarget,
      isOutput: !target,
      list: () => list,
    };
    // three keeps a list for each depth of renders within renders, and does not tell the depth.
    const { renderLists } = this.renderer;
    const { get } = renderLists;
    let list = get(this.scene, 0);
    renderLists.get = (of, depth) =>
      this.current === render && of === scene ? (list = get(of, depth)) : get(of, depth);
    this.current = render;
    undo.push(() => {
      this.current = outer;
      renderLists.get = get;
    });
    render.effects = [...this.effects].filter(
      (effect) => (effect.shapesScene || !this.scene.overrideMaterial) && effect.begin(render),
    );
    if (render.effects.length && !scene.children.includes(this.#early)) {
      lend(scene, this.#early, undo, true);
      lend(scene, this.#late, undo);
    }
  }

  dispose() {
    this.effects.forEach((effect) => effect.dispose());
    this.#unwatch();
    this.renderer.domElement.removeEventListener("webglcontextlost", this.#onLoss);
    [this.#geometry, ...this.#materials].forEach((each) => each.dispose());
  }
}

/**
 * One call of renderer.render for the scene.
 * @typedef {object} Render
 * @property {import("three").Camera} camera
 * @property {(() => void)[]} undo what runs when it ends, last first
 * @property {Effect[]} effects those that take part
 * @property {import("three").WebGLRenderTarget | null} target
 * @property {boolean} isMirror it runs inside a render with another camera
 * @property {boolean} isForViewer
 * @property {boolean} isOutput the game asked for the canvas, though three may draw to a buffer first
 * @property {() => import("three").WebGLRenderList} list what three draws
 */

/** @typedef {"first" | "counted" | "afterOpaque" | "beforeTransparent" | "last"} Moment */

/**
 * `begin` says whether it takes part in a render, `other` is told of renders of other scenes, and `release` frees what
 * is on the GPU. One that `shapesScene` is also asked about renders with an override material.
 * @typedef {{
 *   shapesScene?: boolean,
 *   begin(render: Render): boolean,
 *   other?(scene: import("three").Object3D, undo: (() => void)[]): void,
 *   release(): void,
 *   dispose(): void,
 * } & Partial<Record<Moment, (camera: import("three").Camera, render: Render) => void>>} Effect
 */

// A field's part in each render: it is brought to the GPU before the ground is drawn, and pressed afterwards.
import { Box3, Camera, Matrix4, Vector3, Vector4 } from "three";

import { enclosePart } from "../core/bounds.js";
import { paste } from "../core/glsl.js";
import { drawPart, findParts, isShownIn, whileCapturing } from "../core/parts.js";
import { Patch } from "../core/patch.js";
import { WeakList } from "../core/weak-list.js";
import { addLayer } from "./material.js";

const RIGID = 2;
/** Tracks are sharpest within twice this many cells of the view's centre. */
const CELLS_AHEAD = 400;
/** Seconds. A page that was hidden comes back with its tracks. */
const LONGEST_STEP = 0.25;

const box = new Box3();
const eye = new Vector3();
const ahead = new Vector3();

/** @param {Part[]} parts */
function isRigid(parts) {
  const { isSkinnedMesh, isInstancedMesh, isBatchedMesh, morphTargetInfluences } = Object(parts[0]);
  return parts.length === 1 && !(isSkinnedMesh || isInstancedMesh || isBatchedMesh || morphTargetInfluences);
}

export class Layer {
  /** @type {WeakList<import("three").Object3D, number>} with their ids */
  actors = new WeakList();
  #stage;
  #library;
  #field;
  #mesh;
  #patch;
  #owner;
  #look;
  #structs;
  #ground = 0;
  #lastTime = NaN;
  #camera = new Camera();
  /** @type {Part[]} those that three must not cull, until it has made its list */
  #unculled = [];

  /**
   * @param {import("../core/stage.js").Stage} stage
   * @param {import("../core/library.js").Library} library
   * @param {{field: import("./field.js").Field, mesh: Part, glsl: Record<string, string>, look: Look}} parts
   * @param {{autoAdvance: boolean}} owner
   */
  constructor(stage, library, { field, mesh, glsl, look }, owner) {
    this.#stage = stage;
    this.#library = library;
    this.#field = field;
    this.#mesh = mesh;
    this.#owner = owner;
    this.#look = look;
    this.#structs = {
      view: library.struct("dfx_ground_view"),
      actor: library.struct("dfx_actor"),
      lens: library.struct("dfx_capture_camera"),
      inputs: library.struct("dfx_gl_shader_inputs"),
    };
    this.#patch = new Patch(/** @type {import("three").Material} */ (mesh.material), {
      key: () => `depthfx ground ${this.#look.isCheap}`,
      edit: (shader) => addLayer(shader, glsl, this.#look.isCheap),
      feed: (camera) => (this.#patch.uniforms.dfx_projection.value = camera.projectionMatrix),
    });
    this.#patch.declare(paste(glsl, "depthfx/ground_vertex.glsl"));
    Object.assign(this.#patch.uniforms, {
      dfx_projection: { value: new Matrix4() },
      dfx_color: { value: new Vector4() },
      dfx_shares: { value: new Vector3() },
    });
    this.setLook(look);
  }

  /** @param {Look} look */
  setLook(look) {
    Object(this.#mesh.material).needsUpdate = look.isCheap !== this.#look.isCheap;
    this.#look = look;
    this.#patch.uniforms.dfx_color.value.fromArray(look.color);
    this.#patch.uniforms.dfx_shares.value.fromArray(look.shares);
  }

  /** @param {import("three").Object3D} object */
  #partsOf(object) {
    return isShownIn(object, this.#stage.scene) ? findParts(object, () => true) : [];
  }

  #cullAgain() {
    this.#unculled.splice(0).forEach((part) => (part.frustumCulled = true));
  }

  /** @param {Render} render */
  begin(render) {
    const takesPart = isShownIn(this.#mesh, this.#stage.scene) && (render.isForViewer || !this.#ground);
    if (takesPart) {
      // What walks off screen presses too, and three sends the GPU only what it draws.
      this.actors.forEach((_, object) =>
        this.#unculled.push(...this.#partsOf(object).filter((part) => part.frustumCulled)),
      );
      this.#unculled.forEach((part) => (part.frustumCulled = false));
      render.undo.push(() => this.#cullAgain());
    }
    return takesPart;
  }

  /**
   * Where the camera looks at the ground, but for a perspective one not so far ahead that what is near loses detail.
   * @param {Camera} camera
   */
  #findCentre(camera) {
    eye.setFromMatrixPosition(camera.matrixWorld);
    ahead.setFromMatrixColumn(camera.matrixWorld, 2).normalize().negate();
    const height = Math.max(eye.y - (this.#field.query(eye)?.position.y ?? this.#mesh.matrixWorld.elements[13]), 0);
    const most =
      "isOrthographicCamera" in camera ? Number(Object(camera).far) : CELLS_AHEAD * this.#look.cellSize + 2 * height;
    return eye.addScaledVector(ahead, ahead.y < 0 ? Math.min(height / -ahead.y, most) : 0);
  }

  /** @param {Camera} camera */
  first(camera) {
    const library = this.#library;
    const { c, renderer } = library;
    const { view, inputs } = this.#structs;
    const now = performance.now() / 1000;
    this.#cullAgain();
    this.#field.follow(this.#mesh.matrixWorld);
    if (this.#owner.autoAdvance) {
      c.dfx_field_advance(this.#field.address, Math.min(now - this.#lastTime, LONGEST_STEP) || 0);
    }
    this.#lastTime = now;
    view.set("floats", "center", this.#findCentre(camera).toArray());
    library.run((fx) => {
      this.#ground ||= c.create_ground(fx, this.#field.address, renderer.state.buffers.depth.getReversed());
      c.dfx_gl_update_ground(this.#ground, view.address);
      if (!c.dfx_gl_get_ground_inputs(this.#ground, inputs.address)) {
        this.#patch.take(library, inputs);
      }
    });
  }

  last() {
    if (this.#ground && this.actors.size) {
      const capture = () => this.actors.forEach((id, object) => this.#capture(id, this.#partsOf(object)));
      this.#library.run(() => whileCapturing(this.#stage.renderer, capture, false));
    }
  }

  /**
   * @param {number} id
   * @param {Part[]} parts
   */
  #capture(id, parts) {
    const { c, heap, renderer } = this.#library;
    const { actor, lens } = this.#structs;
    const camera = this.#camera;
    box.makeEmpty();
    parts.forEach((part) => enclosePart(box, part) || box.expandByObject(part));
    if (!(box.min.x < box.max.x && box.min.z < box.max.z)) {
      return;
    }
    actor.set("ints", "id", id).set("ints", "flags", isRigid(parts) ? RIGID : 0);
    actor.set("floats", "min", box.min.toArray()).set("floats", "max", box.max.toArray());
    if (c.dfx_gl_begin_actor(this.#ground, actor.address, lens.address)) {
      camera.matrixWorldInverse.fromArray(heap.views.floats, (lens.address + lens.offset("view")) / 4);
      camera.projectionMatrix.fromArray(heap.views.floats, (lens.address + lens.offset("projection")) / 4);
      camera.matrixWorld.copy(camera.matrixWorldInverse).invert();
      // Or three would make the projection anew. It sends a camera again only with another program.
      Object(camera)._reversedDepth = renderer.state.buffers.depth.getReversed();
      renderer.state.useProgram(/** @type {never} */ (null));
      try {
        parts.forEach((part) => drawPart(this.#stage, camera, part));
      } finally {
        c.dfx_gl_end_actor(this.#ground);
      }
    }
  }

  release() {
    this.#library.home.visit(() => this.#library.c.dfx_gl_destroy_ground(this.#ground));
    this.#ground = 0;
    this.#library.release();
    this.#patch.switchOff();
  }

  dispose() {
    if (this.#stage.effects.delete(this)) {
      this.release();
      this.actors.clear();
      this.#patch.undo();
      this.#field.dispose();
    }
  }
}

/** @typedef {ReturnType<typeof import("./settings.js").readSettings>} Look */
/** @typedef {import("../core/parts.js").Part} Part */
/** @typedef {import("../core/stage.js").Render} Render */

// Where three.js is drawing when the library is called: what is put back afterwards, and what the library may ask.
import { Vector4 } from "three";

/** What the library has asked about a framebuffer of three's. Each answer costs a round trip, so it is kept. */
class Answers {
  /** @type {Map<string, number>} */
  known = new Map();

  /**
   * @param {number} name
   * @param {unknown} depth the texture that is attached, which three can swap
   */
  constructor(name, depth) {
    this.name = name;
    this.depth = depth;
  }
}

export class Home {
  viewport = new Vector4();
  /** The library's number for the framebuffer. */
  name = 0;
  #scissor = new Vector4();
  #renderer;
  #gl;
  #names;
  /** @type {WeakMap<object, Answers>} */
  #answers = new WeakMap();
  #canvas = new Answers(0, null);
  #own = this.#canvas;
  #bound = 0;
  #outputs = 1;
  #scissors = false;

  /**
   * @param {import("three").WebGLRenderer} renderer
   * @param {WebGL2RenderingContext} gl
   * @param {import("./webgl.js").Names} names
   */
  constructor(renderer, gl, names) {
    this.#renderer = renderer;
    this.#gl = gl;
    this.#names = names;
  }

  /** @param {WebGLFramebuffer} framebuffer */
  #answersFor(framebuffer) {
    const depth = this.#renderer.getRenderTarget()?.depthTexture;
    let answers = this.#answers.get(framebuffer);
    if (!answers || answers.depth !== depth) {
      answers = new Answers(this.#names.next(), depth);
      this.#answers.set(framebuffer, answers);
    }
    return answers;
  }

  /**
   * Runs calls of the library's. Browsers answer these few queries without asking the GPU's process.
   * @template T
   * @param {() => T} work
   */
  visit(work) {
    const gl = this.#gl;
    const renderer = this.#renderer;
    const { state } = renderer;
    const target = renderer.getRenderTarget();
    const drawn = gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING);
    const read = gl.getParameter(gl.READ_FRAMEBUFFER_BINDING);
    const switches = [gl.SCISSOR_TEST, gl.STENCIL_TEST, gl.DITHER].filter((name) => gl.isEnabled(name));
    renderer.getCurrentViewport(this.viewport);
    renderer.getScissor(this.#scissor).multiplyScalar(renderer.getPixelRatio()).round();
    this.#scissor.copy(target?.scissor ?? this.#scissor);
    this.#scissors = switches.includes(gl.SCISSOR_TEST);
    this.#outputs = target?.textures.length ?? 1;
    this.#own = drawn ? this.#answersFor(drawn) : this.#canvas;
    this.name = this.#bound = this.#names.add(drawn, this.#own.name);
    try {
      return work();
    } finally {
      this.#names.take(this.name);
      gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, drawn);
      gl.bindFramebuffer(gl.READ_FRAMEBUFFER, read);
      state.viewport(this.viewport);
      state.scissor(this.#scissor);
      state.setScissorTest(this.#scissors);
      switches.forEach((name) => state.enable(name));
    }
  }

  /**
   * @param {string} question
   * @param {() => number} ask
   */
  #recall(question, ask) {
    const { known } = this.#own;
    if (this.#bound !== this.name) {
      return ask();
    }
    // What a lost context answers is not kept.
    return known.get(question) ?? (this.#gl.isContextLost() ? 0 : known.set(question, ask()).get(question)) ?? 0;
  }

  /**
   * The library's picture obeys the game's scissor, and goes to the first of several outputs.
   * @param {() => void} draw
   */
  #drawOnTarget(draw) {
    const gl = this.#gl;
    const { state } = this.#renderer;
    const outputs = Array.from({ length: this.#outputs }, (_, index) => gl.COLOR_ATTACHMENT0 + index);
    state.scissor(this.#scissor);
    state.setScissorTest(this.#scissors);
    if (outputs.length > 1) {
      gl.drawBuffers(outputs.slice(0, 1));
    }
    draw();
    if (outputs.length > 1) {
      gl.drawBuffers(outputs);
    }
    state.setScissorTest(false);
  }

  /**
   * Framebuffers and vertex arrays go past three's cache, and are put back as they were.
   * @param {() => import("./heap.js").Heap} heap
   * @param {() => void} beforeDraw
   * @returns {import("./webgl.js").Calls}
   */
  calls(heap, beforeDraw) {
    const gl = this.#gl;
    /** @type {WebGLVertexArrayObject | null | undefined} three's, while the library's is bound */
    let vertexArray;
    return {
      BindFramebuffer: (target, name) => {
        this.#bound = target === gl.READ_FRAMEBUFFER ? this.#bound : name;
        gl.bindFramebuffer(target, this.#names.get(name));
      },
      BindVertexArray: (name) => {
        vertexArray = vertexArray === undefined ? gl.getParameter(gl.VERTEX_ARRAY_BINDING) : vertexArray;
        gl.bindVertexArray(name ? this.#names.get(name) : vertexArray);
        vertexArray = name ? vertexArray : undefined;
      },
      CheckFramebufferStatus: (target) => this.#recall("status", () => gl.checkFramebufferStatus(target)),
      GetFramebufferAttachmentParameteriv: (target, attachment, key, to) => {
        const ask = () => gl.getFramebufferAttachmentParameter(target, attachment, key);
        heap().views.ints[to / 4] = this.#recall(`${attachment} ${key}`, ask);
      },
      GetIntegerv: (key, to) => {
        const ask = () => Number(this.#renderer.state.getParameter(key));
        const isBinding = key === gl.DRAW_FRAMEBUFFER_BINDING || key === gl.READ_FRAMEBUFFER_BINDING;
        heap().views.ints[to / 4] = isBinding ? this.#bound : key === gl.SAMPLES ? this.#recall("samples", ask) : ask();
      },
      DrawArraysInstanced: (mode, first, count, instances) => {
        const draw = () => gl.drawArraysInstanced(mode, first, count, instances);
        beforeDraw();
        return this.#bound === this.name ? this.#drawOnTarget(draw) : draw();
      },
    };
  }
}

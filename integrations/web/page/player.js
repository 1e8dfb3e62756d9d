// The frame loop: time, the canvas's size, frame times, and a lost context.

/** @import { Engine, Walk } from "./engine.js" */

const LONGEST_STEP = 0.1; // seconds; a slower frame slows the demo down instead
const SLOW_FRAME = 40; // milliseconds
const SLOW_RUN = 10; // after this many slow frames in a row, a dense screen is drawn at fewer pixels
const REPORT_EVERY = 500; // milliseconds

/**
 * @typedef {object} Listener
 * @property {() => Walk} walk
 * @property {(text: string) => void} notice why there is no picture, or "" once there is one again
 * @property {(between: number, issuing: number) => void} timed mean milliseconds a frame
 */

/** Draws while the demo plays or is walked in, and otherwise only after a change. */
export class Player {
  playing = true;
  stale = true;
  lost = false;
  failed = false;
  lastTime = 0;
  slowFrames = 0;
  mostPixelRatio = 2;
  sums = { frames: 0, between: 0, issuing: 0 };

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Engine} engine
   * @param {Listener} listener
   */
  constructor(canvas, engine, listener) {
    this.canvas = canvas;
    this.engine = engine;
    this.listener = listener;
    new ResizeObserver(() => this.refresh()).observe(canvas);
    canvas.addEventListener("webglcontextlost", (event) => {
      // Without this the browser never gives the context back.
      event.preventDefault();
      this.lost = true;
      engine.releaseGpu();
      listener.notice("The browser took the GPU away. The picture returns when it gives it back.");
    });
    canvas.addEventListener("webglcontextrestored", () => {
      this.lost = false;
      this.refresh();
    });
    document.addEventListener("visibilitychange", () => (this.lastTime = 0));
    requestAnimationFrame((time) => this.tick(time));
  }

  /** Call it after anything that may change the picture. */
  refresh() {
    this.stale = true;
    this.canvas.ariaBusy = "true";
  }

  /** @param {number} time in milliseconds */
  tick(time) {
    requestAnimationFrame((next) => this.tick(next));
    const between = time - (this.lastTime || time);
    this.lastTime = time;
    const walk = this.listener.walk();
    const moving = !this.failed && (this.playing || walk.right !== 0 || walk.forward !== 0);
    if (this.lost || !(moving || (this.stale && !this.engine.isWaiting()))) {
      return;
    }
    const start = performance.now();
    if (moving) {
      this.engine.advance(Math.min(between / 1000, LONGEST_STEP), walk);
    }
    this.draw();
    if (moving) {
      this.measure(between, performance.now() - start);
    }
  }

  draw() {
    const { canvas } = this;
    const scale = Math.min(devicePixelRatio, this.mostPixelRatio);
    const width = Math.max(Math.round(canvas.clientWidth * scale), 1);
    const height = Math.max(Math.round(canvas.clientHeight * scale), 1);
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
    }
    const problem = this.engine.draw(width, height, scale);
    this.failed = problem !== "";
    this.listener.notice(problem && `This demo cannot be drawn: ${problem}`);
    this.stale = !this.failed && this.engine.isPressing();
    canvas.ariaBusy = String(this.stale);
  }

  /**
   * @param {number} between
   * @param {number} issuing
   */
  measure(between, issuing) {
    const { sums } = this;
    this.slowFrames = between > SLOW_FRAME ? this.slowFrames + 1 : 0;
    if (this.slowFrames === SLOW_RUN) {
      this.slowFrames = 0;
      this.mostPixelRatio = Math.max(this.mostPixelRatio - 0.5, 1);
    }
    sums.frames++;
    sums.between += between;
    sums.issuing += issuing;
    if (sums.between >= REPORT_EVERY) {
      this.listener.timed(sums.between / sums.frames, sums.issuing / sums.frames);
      this.sums = { frames: 0, between: 0, issuing: 0 };
    }
  }
}

// Keys, mouse and touch: walking, orbiting and zooming.

/** @import { Engine, Walk } from "./engine.js" */

/** @type {Record<string, [right: number, forward: number]>} by place on the keyboard, whatever its layout */
const DIRECTIONS = {
  KeyW: [0, 1],
  KeyA: [-1, 0],
  KeyS: [0, -1],
  KeyD: [1, 0],
  ArrowUp: [0, 1],
  ArrowLeft: [-1, 0],
  ArrowDown: [0, -1],
  ArrowRight: [1, 0],
};
const RUNNING_REACH = 1.4; // of the stick's radius
const ZOOM_STEPS_IN_DOUBLING = 6;

/** @param {KeyboardEvent} event */
function isForWalking(event) {
  const arrowInPanel =
    event.code.startsWith("Arrow") && event.target instanceof Element && event.target.closest("aside");
  return event.code in DIRECTIONS && !arrowInPanel && !event.ctrlKey && !event.metaKey && !event.altKey;
}

/** @returns {() => Walk} what the held keys ask for */
export function watchKeys() {
  /** @type {Set<string>} */
  const held = new Set();
  let running = false;
  addEventListener("keydown", (event) => {
    running = event.shiftKey;
    if (isForWalking(event)) {
      held.add(event.code);
      event.preventDefault();
    }
  });
  addEventListener("keyup", (event) => {
    running = event.shiftKey;
    held.delete(event.code);
  });
  addEventListener("blur", () => held.clear());
  /** @param {0 | 1} axis */
  const along = (axis) => Math.sign([...held].reduce((sum, code) => sum + DIRECTIONS[code][axis], 0));
  return () => ({ right: along(0), forward: along(1), running });
}

/**
 * @param {HTMLElement} stick
 * @param {HTMLElement} knob
 * @returns {() => Walk} what the on-screen stick asks for
 */
export function watchStick(stick, knob) {
  const still = { right: 0, forward: 0, running: false };
  let walk = still;
  /** @param {PointerEvent} event */
  function follow(event) {
    const box = stick.getBoundingClientRect();
    const radius = box.width / 2;
    const right = (event.clientX - box.left) / radius - 1;
    const forward = 1 - (event.clientY - box.top) / radius;
    const reach = Math.max(Math.hypot(right, forward), 1);
    walk = { right: right / reach, forward: forward / reach, running: reach > RUNNING_REACH };
    knob.style.translate = `${(walk.right * radius) / 2}px ${(-walk.forward * radius) / 2}px`;
  }
  stick.onpointerdown = (event) => {
    stick.setPointerCapture(event.pointerId);
    follow(event);
  };
  stick.onpointermove = (event) => stick.hasPointerCapture(event.pointerId) && follow(event);
  stick.onpointerup = stick.onpointercancel = () => {
    walk = still;
    knob.style.translate = "";
  };
  return () => walk;
}

/**
 * One pointer orbits, and two or the wheel zoom.
 * @param {HTMLCanvasElement} canvas
 * @param {Engine} engine
 * @param {() => void} moved
 */
export function watchCamera(canvas, engine, moved) {
  /** @type {Map<number, PointerEvent>} */
  const pointers = new Map();
  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, event);
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => pointers.delete(event.pointerId);
  canvas.onpointermove = (event) => {
    const last = pointers.get(event.pointerId);
    const other = [...pointers.values()].find((pointer) => pointer !== last);
    if (!last) {
      return;
    }
    if (other) {
      /** @param {PointerEvent} pointer */
      const spread = (pointer) => Math.max(Math.hypot(pointer.x - other.x, pointer.y - other.y), 1);
      engine.zoom(Math.log2(spread(event) / spread(last)) * ZOOM_STEPS_IN_DOUBLING);
    } else {
      engine.orbit((event.x - last.x) / canvas.clientHeight, (event.y - last.y) / canvas.clientHeight);
    }
    pointers.set(event.pointerId, event);
    moved();
  };
  canvas.onwheel = (event) => {
    event.preventDefault();
    engine.zoom(event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? -event.deltaY / 100 : -Math.sign(event.deltaY));
    moved();
  };
}

// Starts the playground and joins its parts.
import { byId, capitalised, offer, titled } from "./dom.js";
import { Engine } from "./engine.js";
import { watchCamera, watchKeys, watchStick } from "./input.js";
import { Panel } from "./panel.js";
import { Player } from "./player.js";

/** @import { Demo } from "./engine.js" */

const HIDDEN_SHARE_EVERY = 200; // milliseconds

/** @param {string} text */
function notice(text) {
  byId("notice").hidden = !text;
  byId("notice").textContent = text;
}

/** @param {string} text why the page cannot run at all */
function giveUp(text) {
  notice(text);
  byId("panel").hidden = true;
  byId("stage").classList.add("alone");
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Engine} engine
 */
function startPlayer(canvas, engine) {
  const keys = watchKeys();
  const stick = watchStick(byId("stick"), byId("knob"));
  const player = new Player(canvas, engine, {
    walk: () => (stick().right || stick().forward ? stick() : keys()),
    notice,
    timed(between, issuing) {
      byId("frame-time").textContent = `${between.toFixed(1)} ms a frame · ${issuing.toFixed(1)} to issue`;
    },
  });
  /** @param {boolean} playing */
  function play(playing) {
    player.playing = playing;
    byId("pause").textContent = playing ? "Pause" : "Play";
  }
  byId("pause").onclick = () => play(!player.playing);
  play(!matchMedia("(prefers-reduced-motion: reduce)").matches);
  watchCamera(canvas, engine, () => player.refresh());
  return player;
}

/** @param {Panel} panel */
function showHiddenShare({ chosen }) {
  const share = chosen?.hiddenShare() ?? -1;
  byId("hidden-share").hidden = share < 0;
  byId("hidden-share").textContent = `${titled(chosen?.name ?? "")} ${Math.round(share * 100)}% hidden`;
}

/** @param {Engine} engine */
function start(engine) {
  const player = startPlayer(/** @type {HTMLCanvasElement} */ (byId("picture")), engine);
  const panel = new Panel(() => player.refresh());
  const demos = engine.demos();
  /** @param {Demo} demo */
  function open(demo) {
    notice(engine.openDemo(demo));
    history.replaceState(null, "", `#${demo.name}`);
    byId("summary").textContent = capitalised(demo.summary);
    byId("reset").onclick = () => open(demo);
    panel.show(engine.tunables());
    player.refresh();
  }
  function followAddress() {
    const named = demos.find((demo) => `#${demo.name}` === location.hash);
    offer(byId("demos"), demos, open, named);
  }
  addEventListener("hashchange", followAddress);
  followAddress();
  setInterval(() => showHiddenShare(panel), HIDDEN_SHARE_EVERY);
}

async function main() {
  const engine = new Engine(await loadWebAssembly());
  if (engine.openContext("#picture")) {
    start(engine);
  } else {
    giveUp("This browser has no WebGL 2, which the demos need. Turn on its graphics acceleration, or try another.");
  }
}

main().catch((error) => giveUp(`The playground could not start: ${error}`));

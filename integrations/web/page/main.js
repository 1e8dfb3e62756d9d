// Starts the playground and joins its parts.
import { addressOf, applyAddress, demoNameIn, valuesOf } from "./address.js";
import { buttonsFor, byId, capitalised, titled } from "./dom.js";
import { Engine } from "./engine.js";
import { Guest } from "./guest.js";
import { watchCamera, watchKeys, watchStick } from "./input.js";
import { Panel } from "./panel.js";
import { watchPattern } from "./pattern.js";
import { Player } from "./player.js";
import { readFlag, SECTIONS } from "./settings.js";

/** @import { Demo, Tunable } from "./engine.js" */

const HIDDEN_SHARE_EVERY = 200; // milliseconds
const ADDRESS_DELAY = 350; // milliseconds; Safari refuses more than a hundred changes of address in half a minute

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

/** @param {Tunable} view */
function showEffectsOff(view) {
  const off = SECTIONS.view.Effects.filter((setting) => setting.type === "flag" && !readFlag(view, setting));
  byId("effects-off").textContent = off.length > 0 ? `Off under View: ${off.map(({ label }) => label).join(", ")}` : "";
}

/** @param {Engine} engine */
function start(engine) {
  const player = startPlayer(/** @type {HTMLCanvasElement} */ (byId("picture")), engine);
  const guest = new Guest(engine, () => player.refresh());
  const demos = engine.demos();
  /** @type {Map<Demo, string>} the address that each was left with */
  const left = new Map();
  let current = demos[0];
  /** @type {Map<string, number>} */
  let defaults = new Map();
  let unwritten = 0;

  function writeAddress() {
    clearTimeout(unwritten);
    history.replaceState(null, "", left.get(current));
  }
  function noteChange() {
    const tunables = engine.tunables();
    left.set(current, addressOf(current.name, tunables, defaults));
    showEffectsOff(tunables[0]);
    player.refresh();
    clearTimeout(unwritten);
    unwritten = setTimeout(writeAddress, ADDRESS_DELAY);
  }
  const panel = new Panel((isWhole) => {
    // So that Back returns to what a look has replaced.
    if (isWhole) {
      writeAddress();
      history.pushState(null, "");
    }
    noteChange();
  });

  /** @param {string} address */
  function open(address) {
    const named = demos.find((demo) => demo.name === demoNameIn(address));
    current = named ?? demos[0];
    notice(engine.openDemo(current));
    guest.enter();
    const tunables = engine.tunables();
    defaults = valuesOf(tunables);
    const understood = named ? applyAddress(address, tunables) : address.length < 2;
    byId("damaged").hidden = understood;
    byId("summary").textContent = capitalised(current.summary);
    showPressed(demos.indexOf(current));
    panel.show(tunables);
    noteChange();
    writeAddress();
  }
  /** @param {string} address */
  function go(address) {
    writeAddress();
    history.pushState(null, "", address);
    open(address);
  }
  const showPressed = buttonsFor(byId("demos"), demos, (demo) => go(left.get(demo) ?? `#${demo.name}`));
  byId("reset").onclick = () => go(`#${current.name}`);
  addEventListener("hashchange", () => open(location.hash));
  addEventListener("pagehide", writeAddress);
  watchPattern(engine, () => byId("settings").dispatchEvent(new Event("input")));
  open(location.hash);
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

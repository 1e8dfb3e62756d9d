// A demo and its tuned settings, as the page's address: #water?sea.distance=3&sea.color.0=0.5
//
// The view's settings are left out, since they tell of the visitor's renderer and not of the look.
import { settingsOf } from "./settings.js";

/** @import { Tunable } from "./engine.js" */
/** @import { Setting } from "./settings.js" */

/**
 * One number of a tunable.
 * @typedef {{ key: string, tunable: Tunable, setting: Setting, index: number }} Place
 */

const BRIGHTEST = 64; // of a colour's channel, in linear light

/**
 * @param {Tunable[]} tunables
 * @returns {Place[]}
 */
function placesOf(tunables) {
  return tunables.flatMap((tunable, item) => {
    const namesakes = tunables.slice(0, item).filter(({ name }) => name === tunable.name).length;
    const name = tunable.name + (namesakes || "");
    return (tunable.kind === "view" ? [] : settingsOf(tunable)).flatMap((setting) => {
      const key = `${name}.${setting.field}`;
      const keys = setting.type === "color" ? [0, 1, 2, 3].map((index) => `${key}.${index}`) : [key];
      return keys.map((key, index) => ({ key, tunable, setting, index }));
    });
  });
}

/**
 * Whether a control could give this value.
 * @param {Place} place
 * @param {number} value
 */
function allows({ tunable, setting, index }, value) {
  switch (setting.type) {
    case "color":
      return value >= 0 && value <= (index === 3 ? 1 : BRIGHTEST);
    case "number": {
      const own = tunable.get(setting.field);
      const [least, most] = setting.range;
      // A look leaves what it does not name at 0, which selects the default.
      const isDefault = value === 0 && setting.zero !== undefined;
      return isDefault || (value >= Math.min(least, own || least) && value <= Math.max(most, own));
    }
    case "choice":
      return Number.isInteger(value) && value >= 0 && value < setting.choices.length;
    case "flag": {
      const flags = settingsOf(tunable).filter(({ field }) => field === setting.field);
      return Number.isInteger(value) && value >= 0 && value < 2 ** flags.length;
    }
  }
}

/**
 * @param {Tunable[]} tunables
 * @returns {Map<string, number>} without a float's noise
 */
export function valuesOf(tunables) {
  const read = (/** @type {Place} */ { tunable, setting, index }) => tunable.get(setting.field, index);
  return new Map(placesOf(tunables).map((place) => [place.key, Number(read(place).toPrecision(5))]));
}

/**
 * @param {string} demo
 * @param {Tunable[]} tunables
 * @param {Map<string, number>} defaults from valuesOf
 */
export function addressOf(demo, tunables, defaults) {
  const tuned = [...valuesOf(tunables)].filter(([key, value]) => value !== defaults.get(key));
  const query = new URLSearchParams(tuned.map(([key, value]) => [key, `${value}`]));
  return tuned.length > 0 ? `#${demo}?${query}` : `#${demo}`;
}

/** @param {string} address */
export function demoNameIn(address) {
  return address.slice(1).split("?")[0];
}

/**
 * @param {string} address
 * @param {Tunable[]} tunables of the demo that it names, just opened
 * @returns {boolean} false if any of it makes no sense, and then nothing is set
 */
export function applyAddress(address, tunables) {
  const places = new Map(placesOf(tunables).map((place) => [place.key, place]));
  const query = new URLSearchParams(address.slice(demoNameIn(address).length + 1));
  /** @type {(() => void)[]} */
  const changes = [];
  let understood = true;
  query.forEach((text, key) => {
    const place = places.get(key);
    if (place && text.trim() !== "" && allows(place, Number(text))) {
      changes.push(() => place.tunable.set(place.setting.field, Number(text), place.index));
    } else {
      understood = false;
    }
  });
  if (understood) {
    changes.forEach((change) => change());
  }
  return understood;
}

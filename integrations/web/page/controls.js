// A form with a control for each of a tunable's settings.
import { fromHex, readColor, toHex } from "./color.js";
import { byId, make, titled } from "./dom.js";
import { isTexture, picture, readFlag, readNumber, SECTIONS, writeNumber } from "./settings.js";

/** @import { Tunable } from "./engine.js" */
/** @import { ChoiceSetting, ColorSetting, FlagSetting, NumberSetting, Range, Setting } from "./settings.js" */

/**
 * @param {Range} range
 * @param {number} value
 * @param {(value: number) => string} describe
 * @param {(value: number) => void} change
 * @returns {[HTMLInputElement, HTMLOutputElement, (value: number) => void]} and a way to show another value
 */
function slider([least, most, step], value, describe, change) {
  const [min, max] = [Math.min(least, value), Math.max(most, value)];
  const input = make("input", { type: "range", min: `${min}`, max: `${max}`, step: `${step}`, value: `${value}` });
  const output = make("output", {});
  /** @param {number} shown */
  function show(shown) {
    input.value = `${shown}`;
    output.value = describe(shown);
    input.style.setProperty("--share", `${(100 * (shown - min)) / (max - min)}%`);
  }
  input.oninput = () => {
    show(input.valueAsNumber);
    change(input.valueAsNumber);
  };
  // A finger that turns out to scroll the panel has moved the slider by then.
  let touched = input.value;
  input.onpointerdown = () => (touched = input.value);
  input.onpointercancel = () => {
    if (input.value !== touched) {
      input.value = touched;
      input.dispatchEvent(new Event("input", { bubbles: true }));
    }
  };
  show(value);
  return [input, output, show];
}

/**
 * @param {Tunable} tunable
 * @param {ColorSetting} setting
 */
function colorControls(tunable, { field, label, unset }) {
  const color = readColor(tunable, field);
  const picker = make("input", { type: "color", value: unset && !color[3] ? "#ffffff" : toHex(color).slice(0, 7) });
  const [opacity, output] = slider(
    [0, 1, unset ? 1 : 0.01],
    color[3],
    (alpha) => {
      picker.classList.toggle("unset", alpha === 0);
      if (unset) {
        return alpha > 0 ? "own" : unset;
      }
      return alpha > 0 ? `${Math.round(alpha * 100)}%` : "off";
    },
    (alpha) => {
      if (unset) {
        fromHex(picker.value).forEach((light, index) => tunable.set(field, light, index));
      }
      tunable.set(field, alpha, 3);
    },
  );
  opacity.ariaLabel = `${label} opacity`;
  opacity.style.setProperty("--tint", picker.value);
  picker.oninput = () => {
    fromHex(picker.value).forEach((light, index) => tunable.set(field, light, index));
    opacity.style.setProperty("--tint", picker.value);
    // Whoever picks a colour wants to see it.
    if (opacity.valueAsNumber === 0) {
      opacity.value = "1";
      opacity.dispatchEvent(new Event("input"));
    }
  };
  return [picker, opacity, output];
}

/**
 * @param {Tunable} tunable
 * @param {NumberSetting} setting
 */
function numberControls(tunable, setting) {
  const none = setting.none ?? (setting.zero && !setting.realZero && "preset");
  const [input, output, show] = slider(
    setting.range,
    readNumber(tunable, setting) || 0,
    (value) => (value === 0 && none ? none : `${value} ${setting.unit}`),
    (value) => writeNumber(tunable, setting, value),
  );
  // What a zero selects may follow another setting.
  input.addEventListener("refresh", () => {
    if (tunable.get(setting.field) === 0) {
      show(readNumber(tunable, setting) || 0);
    }
  });
  return [input, output];
}

/**
 * @param {HTMLSelectElement} select of a pattern
 * @param {() => boolean} isNeeded
 */
function pictureButton(select, isNeeded) {
  const button = make("button", { type: "button", className: "picture", onclick: () => byId("pattern-file").click() });
  function show() {
    button.hidden = !isNeeded();
    button.textContent = picture.file || "Pick a picture";
  }
  select.addEventListener("refresh", show);
  show();
  return button;
}

/**
 * @param {Tunable} tunable
 * @param {ChoiceSetting} setting
 */
function choiceControls(tunable, setting) {
  const { field, choices } = setting;
  const select = make("select", {}, ...choices.map((choice) => make("option", {}, titled(choice))));
  select.selectedIndex = tunable.get(field);
  select.oninput = () => tunable.set(field, select.selectedIndex);
  return choices.includes("texture") ? [select, pictureButton(select, () => isTexture(tunable, setting))] : [select];
}

/**
 * @param {Tunable} tunable
 * @param {FlagSetting} setting
 */
function flagControls(tunable, setting) {
  const box = make("input", { type: "checkbox", checked: readFlag(tunable, setting) });
  box.oninput = () => {
    const others = tunable.get(setting.field) & ~setting.bit;
    tunable.set(setting.field, box.checked ? others | setting.bit : others);
  };
  return [box];
}

/**
 * @param {Tunable} tunable
 * @param {Setting} setting
 * @returns {HTMLElement[]}
 */
function controlsOf(tunable, setting) {
  switch (setting.type) {
    case "color":
      return colorControls(tunable, setting);
    case "number":
      return numberControls(tunable, setting);
    case "choice":
      return choiceControls(tunable, setting);
    case "flag":
      return flagControls(tunable, setting);
  }
}

/**
 * Each change also reaches the form as an "input" event, after the tunable has its new value.
 * @param {HTMLElement} form
 * @param {Tunable} tunable
 */
export function showControls(form, tunable) {
  /** @type {Map<HTMLElement, Setting>} */
  const rows = new Map();
  /** @param {Setting} setting */
  function makeRow(setting) {
    const controls = controlsOf(tunable, setting);
    controls[0].id = `setting-${setting.field}${setting.type === "flag" ? setting.bit : ""}`;
    const label = make("label", { htmlFor: controls[0].id }, setting.label);
    const row = make("div", { className: "setting" }, label, ...controls);
    rows.set(row, setting);
    return row;
  }
  function hideIdleRows() {
    rows.forEach(({ applies }, row) => (row.hidden = applies?.(tunable) === false));
  }
  const sections = Object.entries(SECTIONS[tunable.kind]).map(([title, settings]) =>
    make("fieldset", {}, make("legend", {}, title), ...settings.map(makeRow)),
  );
  form.replaceChildren(...sections);
  hideIdleRows();
  form.oninput = () => {
    form.querySelectorAll("input, select").forEach((input) => input.dispatchEvent(new Event("refresh")));
    hideIdleRows();
  };
}

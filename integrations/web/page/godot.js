// A tunable's settings as GDScript, for the add-on.
import { readColor, toHex } from "./color.js";
import { isTexture, pictureFile, readFlag, readNumber, settingsInUse, settingsOf } from "./settings.js";

/** @import { Tunable } from "./engine.js" */
/** @import { Setting } from "./settings.js" */

/** @type {Record<string, string>} where a style's property is not named as its field in C */
const STYLE_NAMES = {
  pattern: "fill_pattern",
  pattern_size: "fill_pattern_size",
  hidden_outline_color: "outline_hidden_color",
  glow_width: "outline_glow",
  hidden_inner_glow_color: "inner_glow_hidden_color",
};
const GROUND_FIELDS = ["preset", "depth", "refill", "cell_size"];

/**
 * @param {Tunable} tunable
 * @param {Setting} setting
 * @param {string} [choices] the enum of a choice; without it, a number is given
 */
function valueOf(tunable, setting, choices) {
  switch (setting.type) {
    case "color":
      return `Color("${toHex(readColor(tunable, setting.field))}")`;
    case "number":
      return `${readNumber(tunable, setting)}`.replace(/^-?\d+$/, "$&.0");
    case "choice": {
      const chosen = tunable.get(setting.field);
      return choices ? `${choices}.${setting.choices[chosen].toUpperCase()}` : `${chosen}`;
    }
    case "flag":
      return `${readFlag(tunable, setting)}`;
  }
}

/** @param {Setting} setting of a style */
function propertyOf({ field, key }) {
  const name = field === "flags" ? `${key}` : (STYLE_NAMES[field] ?? field);
  return name
    .replace("_layout.", "_pattern_")
    .replace("follows_subject", "follows")
    .replace(".", "_")
    .replace("[0]", ".x")
    .replace("[1]", ".y");
}

/**
 * Whether a new DepthFXStyle has this value. It comes with a fill and a line, so those are always given.
 * @param {Tunable} style
 * @param {Setting} setting
 */
function isUsual(style, setting) {
  if (setting.type === "color") {
    return style.get(setting.field, 3) === 0 && /^(overlay|(hidden_)?inner|cutout.cap)/.test(setting.field);
  }
  return (
    setting.type === "number" &&
    style.get(setting.field) === 0 &&
    (setting.field === "min_gap" || (!setting.zero && setting.field !== "glow_width"))
  );
}

/** @param {Tunable} style */
function styleLines(style) {
  const given = settingsInUse(style).filter((setting) => !isUsual(style, setting));
  return [
    "var style := DepthFXStyle.new()",
    ...given.map((setting) => {
      const choices = setting.field === "cutout.edge" ? undefined : "DepthFXStyle.Pattern";
      return `style.${propertyOf(setting)} = ${valueOf(style, setting, choices)}`;
    }),
    ...given
      .filter((setting) => isTexture(style, setting))
      .map((setting) => `style.${propertyOf(setting)}_texture = load(${JSON.stringify(`res://${pictureFile()}`)})`),
  ];
}

/** @param {Tunable} overlap */
function overlapLines(overlap) {
  const given = settingsOf(overlap).filter(({ notInC }) => !notInC);
  const shader = overlap.get("sprites") ? "particles" : overlap.get("unlit") ? "unlit" : "water";
  return [
    "var material := ShaderMaterial.new()",
    `material.shader = load("res://addons/depthfx/materials/${shader}.gdshader")`,
    ...given.map((setting) => {
      const name = setting.field === "base_color" ? setting.field : `overlap_${setting.field}`;
      return `material.set_shader_parameter("${name}", ${valueOf(overlap, setting)})`;
    }),
  ];
}

/** @param {Tunable} ground */
function groundLines(ground) {
  const lines = ["var ground := DepthFXGround.new()"];
  for (const setting of settingsOf(ground)) {
    if (GROUND_FIELDS.includes(setting.field)) {
      lines.push(`ground.${setting.field} = ${valueOf(ground, setting, "DepthFXGround.Preset")}`);
    } else if (setting.type === "color" && ground.get(setting.field, 3) > 0) {
      lines.push(`ground.tint = ${valueOf(ground, setting)}`);
      lines.push("ground.texture = GradientTexture1D.new() # white, in place of the preset's colour");
      lines.push("ground.texture.gradient = Gradient.new()", "ground.texture.gradient.set_color(0, Color.WHITE)");
    } else if (setting.type === "number" && ground.get(setting.field) !== 0) {
      lines.push(`# The add-on takes this from the preset: ${setting.label}`);
    }
  }
  return lines;
}

/** @param {Tunable} tunable */
export function asGodot(tunable) {
  const write = tunable.kind === "style" ? styleLines : tunable.kind === "overlap" ? overlapLines : groundLines;
  return `${write(tunable).join("\n")}\n`;
}

// A tunable's settings as GDScript, for the add-on.
import { readColor, toHex } from "./color.js";
import { readFlag, readNumber, settingsOf } from "./settings.js";

/** @import { Tunable } from "./engine.js" */
/** @import { Setting } from "./settings.js" */

/** @type {Record<string, string>} where a style's property is not named as its field in C */
const STYLE_NAMES = {
  pattern: "fill_pattern",
  pattern_size: "fill_pattern_size",
  hidden_outline_color: "outline_hidden_color",
  glow_width: "outline_glow",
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
      return `${readNumber(tunable, setting)}`.replace(/^\d+$/, "$&.0");
    case "choice": {
      const chosen = tunable.get(setting.field);
      return choices ? `${choices}.${setting.choices[chosen].toUpperCase()}` : `${chosen}`;
    }
    case "flag":
      return `${readFlag(tunable, setting)}`;
  }
}

/** @param {Tunable} style */
function styleLines(style) {
  const given = settingsOf(style).filter(({ field }) => field !== "min_gap" || style.get(field) !== 0);
  return [
    "var style := DepthFXStyle.new()",
    ...given.map((setting) => {
      const name = setting.type === "flag" ? setting.key : (STYLE_NAMES[setting.field] ?? setting.field);
      return `style.${name} = ${valueOf(style, setting, "DepthFXStyle.Pattern")}`;
    }),
  ];
}

/** @param {Tunable} overlap */
function overlapLines(overlap) {
  const given = settingsOf(overlap).filter(({ notInC }) => !notInC);
  return [
    "var material := ShaderMaterial.new()",
    `material.shader = load("res://addons/depthfx/materials/${overlap.get("unlit") ? "unlit" : "water"}.gdshader")`,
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

// Short names for GLSL. Minifiers take one whole program, and these files are shared among many, with their macros.
import { GLSL_KEYWORDS } from "shaderkit";

const TOKEN = /#include.*|#\w+|layout\(.*?\)|\.?\d[\w.]*|\w+|[^]/g;
const SWIZZLE = /^([xyzw]{1,4}|[rgba]{1,4}|[stpq]{1,4})$/;
/** The language's, and what src/gl/program.c defines. */
const FIXED = /^(main|true|false|(gl|GL)_\w+|OPTIONS\w*)$/;
const LOWER = "abcdefghijklmnopqrstuvwxyz";
const UPPER = LOWER.toUpperCase();

/**
 * @typedef {object} Token
 * @property {string} text
 * @property {"uniform" | "global" | "field" | "inner" | "other"} role an inner name is local, unless it is also global
 * @property {number} unit counts the declarations at the top level
 */

/**
 * @param {string} source with no comments or idle spaces
 * @returns {Token[]}
 */
function readTokens(source) {
  const texts = source.match(TOKEN) ?? [];
  let [depth, unit, opener, isDirective] = [0, 0, "", false];
  return texts.map((text, at) => {
    isDirective = text[0] === "#" || (isDirective && text !== "\n");
    if (!isDirective) {
      depth += Number("{(".includes(text)) - Number("})".includes(text));
      opener = text === "struct" || text === "uniform" ? text : opener;
      if (depth === 0 && ";}".includes(text)) {
        [unit, opener] = [unit + 1, ""];
      }
    }
    if (!/^[a-z_]\w*$/i.test(text) || GLSL_KEYWORDS.includes(text) || FIXED.test(text)) {
      return { text, unit, role: "other" };
    }
    if (texts[at - 1] === "." || (opener === "struct" && depth > 0 && ";,[".includes(texts[at + 1]))) {
      return { text, unit, role: SWIZZLE.test(text) || texts[at - 2] === "gl_DepthRange" ? "other" : "field" };
    }
    return { text, unit, role: opener === "uniform" ? "uniform" : isDirective || depth === 0 ? "global" : "inner" };
  });
}

/**
 * Gives each name that it is asked about the next free one.
 * @param {string} initials
 * @param {Set<string>} taken
 */
function makeNamer(initials, taken) {
  /** @type {Map<string, string>} */
  const given = new Map();
  let count = 0;
  return (/** @type {string} */ name) => {
    while (!given.has(name)) {
      const round = Math.floor(count / initials.length);
      const short = initials[count++ % initials.length] + (round ? (round + 9).toString(36) : "");
      if (!taken.has(short) && !GLSL_KEYWORDS.includes(short)) {
        given.set(name, short);
      }
    }
    return given.get(name);
  };
}

/**
 * Uniforms keep their names, by which C finds them. Every function's locals start again at "a", which compresses well.
 * @param {Record<string, string>} files
 * @param {string} others the text of files that stay as they are, and that these may include
 */
export function shortenNames(files, others) {
  const tokens = Object.entries(files).map(([name, text]) => /** @type {const} */ ([name, readTokens(text)]));
  const [own, foreign] = [tokens.flatMap(([, list]) => list), readTokens(others)];
  /** @type {(list: Token[], ...roles: string[]) => string[]} */
  const named = (list, ...roles) => list.filter(({ role }) => roles.includes(role)).map(({ text }) => text);
  const kept = new Set([...named(own, "uniform"), ...named(foreign, "uniform", "global")]);
  const keptFields = new Set(named(foreign, "field"));
  const globals = new Set(named(own, "global"));
  // A macro would replace a field of its name, so the two draw on one stock.
  const nameGlobal = makeNamer(UPPER, new Set([...kept, ...keptFields]));
  const rename = (/** @type {Token[]} */ list) => {
    /** @type {ReturnType<typeof makeNamer>[]} */
    const locals = [];
    return list.map(({ text, role, unit }) => {
      if (role === "other" || (role === "field" ? keptFields : kept).has(text)) {
        return text;
      }
      const isShared = role === "field" || globals.has(text);
      return (isShared ? nameGlobal : (locals[unit] ??= makeNamer(LOWER, kept)))(text);
    });
  };
  return Object.fromEntries(tokens.map(([name, list]) => [name, rename(list).join("")]));
}

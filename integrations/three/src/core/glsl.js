/**
 * A file's text, with each file that it includes pasted in once.
 * @param {Record<string, string>} files
 * @param {string} name
 * @param {Set<string>} seen
 * @returns {string}
 */
export function paste(files, name, seen = new Set()) {
  if (seen.has(name)) {
    return "";
  }
  seen.add(name);
  return `${files[name].replace(/#include "(.+)"/g, (_, included) => paste(files, included, seen))}\n`;
}

/**
 * The name of the colour that a material's fragment shader writes.
 * @param {import("three").WebGLProgramParametersWithUniforms} shader
 */
export function outputOf({ glslVersion, fragmentShader }) {
  return (glslVersion && /\bout\s+(?:\w+p\s+)?vec4\s+(\w+)\s*;/.exec(fragmentShader)?.[1]) || "gl_FragColor";
}

/**
 * Runs more code round a shader's main function, whatever that holds.
 * @param {string} shader
 * @param {string} name for the old main function
 * @param {string} code with a new one
 */
export function wrapMain(shader, name, code) {
  return `${shader.replace(/\bvoid\s+main\b/g, `void ${name}`)}\n${code}`;
}

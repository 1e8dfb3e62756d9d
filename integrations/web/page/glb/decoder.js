// Fetches a script of ../decoders when a file first needs it. A page opened from a file may load only plain scripts.
import { make } from "../dom.js";

/**
 * Each call starts it anew, so a file that it chokes on does not spoil the next.
 * @param {"draco" | "meshopt" | "basis"} name
 * @returns {Promise<any>}
 */
export async function startDecoder(name) {
  const [global, src] = [`${name}Decoder`, `${name}.js`];
  if (!(global in window)) {
    const script = make("script", { src });
    await new Promise((settle) => document.head.append(Object.assign(script, { onload: settle, onerror: settle })));
    script.remove();
  }
  if (!(global in window)) {
    throw new Error(`it is compressed, and the page could not fetch its decoder, ${src}. Try again.`);
  }
  return Object(window)[global].start();
}

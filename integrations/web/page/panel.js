// The side panel: what to tune, its controls, and its settings as code.
import { showControls } from "./controls.js";
import { buttonsFor, byId, offer } from "./dom.js";
import { asGodot } from "./godot.js";
import { applyLook, LOOKS } from "./looks.js";
import { asC, asJson } from "./snippets.js";
import { asThree } from "./three.js";

/** @import { Tunable } from "./engine.js" */

const FORMATS = [
  { name: "C", write: asC },
  { name: "Scene JSON", write: asJson },
  { name: "Godot", write: asGodot },
  { name: "Three.js", write: asThree },
];

export class Panel {
  /** @type {Tunable | undefined} */
  chosen;
  format = FORMATS[0];

  /** @param {(isWhole: boolean) => void} changed `isWhole`: a look has replaced all of a style */
  constructor(changed) {
    this.showLook = buttonsFor(byId("looks"), LOOKS, (look) => {
      const style = /** @type {Tunable} */ (this.chosen);
      applyLook(style, look.keys);
      showControls(byId("settings"), style);
      this.showLook(LOOKS.indexOf(look));
      this.showCode();
      changed(true);
    });
    byId("settings").addEventListener("input", () => {
      this.showLook(-1);
      this.showCode();
      changed(false);
    });
    byId("copy").onclick = () => this.copy();
    offer(byId("formats"), FORMATS, (format) => {
      this.format = format;
      this.showCode();
    });
  }

  /** @param {Tunable[]} tunables the view first */
  show([view, ...others]) {
    offer(byId("tunables"), [...others, view], (tunable) => {
      this.chosen = tunable;
      byId("looks").hidden = tunable.kind !== "style";
      this.showLook(-1);
      showControls(byId("settings"), tunable);
      this.showCode();
    });
  }

  showCode() {
    const code = this.chosen && this.chosen.kind !== "view" ? this.format.write(this.chosen) : "";
    byId("export").hidden = !code;
    byId("code").textContent = code;
    byId("copy").textContent = "Copy";
  }

  async copy() {
    const code = byId("code");
    try {
      await navigator.clipboard.writeText(code.textContent ?? "");
      byId("copy").textContent = "Copied";
    } catch {
      // A page served over plain HTTP has no clipboard.
      getSelection()?.selectAllChildren(code);
      byId("copy").textContent = "Selected: copy it";
    }
  }
}

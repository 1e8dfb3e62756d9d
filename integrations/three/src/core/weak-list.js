/**
 * A map that can be walked, and keeps no key alive: an object that a game drops takes its entry along. So does one
 * that is disposed of.
 * @template {import("three").EventDispatcher<{dispose: object}>} Key
 * @template Value
 */
export class WeakList {
  /** @type {WeakMap<Key, {value: Value, link: WeakRef<Key>}>} */
  #entries = new WeakMap();
  /** @type {Set<WeakRef<Key>>} */
  #links = new Set();
  #release;
  #onDispose = (/** @type {{target: unknown}} */ event) => this.delete(/** @type {Key} */ (event.target));

  /** @param {(value: Value, key: Key) => void} [release] called when an entry is deleted */
  constructor(release) {
    this.#release = release;
  }

  get size() {
    return this.#links.size;
  }

  /** @param {Key} key */
  get(key) {
    return this.#entries.get(key)?.value;
  }

  /**
   * @param {Key} key
   * @param {Value} value
   */
  set(key, value) {
    const link = this.#entries.get(key)?.link ?? new WeakRef(key);
    this.#entries.set(key, { value, link });
    this.#links.add(link);
    key.addEventListener("dispose", this.#onDispose);
    return value;
  }

  /** @param {Key} key */
  delete(key) {
    const entry = this.#entries.get(key);
    if (entry) {
      this.#entries.delete(key);
      this.#links.delete(entry.link);
      key.removeEventListener("dispose", this.#onDispose);
      this.#release?.(entry.value, key);
    }
  }

  /** @param {(value: Value, key: Key) => void} visit */
  forEach(visit) {
    for (const link of this.#links) {
      const key = link.deref();
      if (key) {
        visit(/** @type {Value} */ (this.get(key)), key);
      } else {
        this.#links.delete(link);
      }
    }
  }

  clear() {
    this.forEach((_, key) => this.delete(key));
  }
}

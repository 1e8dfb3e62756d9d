// Finding and making the page's elements.

/** @param {string} id of an element in index.html */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {string} text such as "night-vision", which becomes "Night vision" */
export function titled(text) {
  return capitalised(["see-through", "cut-out"].includes(text) ? text : text.replace(/-/g, " "));
}

/**
 * Fills a container with a button for each item.
 * @template {{ name: string }} Item
 * @param {HTMLElement} container
 * @param {Item[]} items
 * @param {(item: Item) => void} choose
 * @returns {(index: number) => void} shows one of them as pressed, or with -1 none
 */
export function buttonsFor(container, items, choose) {
  const buttons = items.map((item) =>
    make("button", { type: "button", onclick: () => choose(item) }, titled(item.name)),
  );
  container.replaceChildren(...buttons);
  return (pressed) => {
    buttons.forEach((button, index) => button.setAttribute("aria-pressed", String(index === pressed)));
    buttons[pressed]?.scrollIntoView({ block: "nearest", inline: "center" });
  };
}

/**
 * Fills a container with buttons of which one is pressed, and presses the first.
 * @template {{ name: string }} Item
 * @param {HTMLElement} container
 * @param {Item[]} items
 * @param {(item: Item) => void} choose
 */
export function offer(container, items, choose) {
  const showPressed = buttonsFor(container, items, press);
  /** @param {Item} item */
  function press(item) {
    showPressed(items.indexOf(item));
    choose(item);
  }
  press(items[0]);
}

// What the browser tests do to the page. They use its document alone, not its variables.

const one = (selector) => document.querySelector(selector);
const texts = (selector) => Array.from(document.querySelectorAll(selector), (node) => node.textContent);
const scenarios = () => Array.from(document.querySelectorAll(".level3 .name"), (node) => node.title.split("\n")[0]).join(" ");

function same(actual, expected) {
  if (actual !== expected) throw new Error(`expected ${expected}, found ${actual}`);
}

function has(text, part) {
  if (!text.includes(part)) throw new Error(`expected ${part} in ${text}`);
}

function set(id, value) {
  const control = document.getElementById(id);
  control.value = value;
  control.dispatchEvent(new Event("input", { bubbles: true }));
}

function press(...keys) {
  for (const key of keys) document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
}

// Does something that moves through the history, and waits until it has.
function leave(action) {
  const moved = new Promise((resolve) => addEventListener("popstate", resolve, { once: true }));
  action();
  return moved;
}

const go = (address) => leave(() => (location.hash = address));
const downloaded = (file) => decodeURIComponent(one(`a[download="${file}"]`).href.split(",")[1]);

// What the steps return leaves as numbers, so that the dump of the document does not escape it.
async function play(steps) {
  const tell = (text) => parent.postMessage(text, "*");
  addEventListener("error", (event) => tell(event.message));
  const held = (text = "") => `every check held:${new TextEncoder().encode(text).join()}`;
  tell(await steps().then(held, (error) => error.stack));
}

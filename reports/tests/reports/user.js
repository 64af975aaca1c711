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

async function play(steps) {
  const output = document.createElement("output");
  addEventListener("error", (event) => output.append(event.message));
  output.append(await steps().then(() => "every check held", (error) => error.stack));
  document.body.append(output);
}

// The data, and the dialog that shows one result or one library.

const byId = (id) => document.getElementById(id);
const { columns, rows, pool } = JSON.parse(byId("data").textContent);

// `side` is what the filters compare. A verdict without one says nothing of conformance.
const VERDICTS = {
  p: { name: "pass", side: "good" },
  f: { name: "fail", side: "bad" },
  c: { name: "crash", side: "bad" },
  h: { name: "hang", side: "bad" },
  d: { name: "disputed", side: "disputed" },
  u: { name: "unsupported" },
  i: { name: "inconclusive" },
  n: { name: "not met", side: "unmet" },
  "-": { name: "not run" },
};

// Strings among the children become text nodes, whatever they hold.
function element(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children.filter((child) => child));
  return node;
}

function factList(facts) {
  const list = element("dl", {});
  for (const [name, value] of facts) {
    list.append(element("dt", {}, name), element("dd", { "data-fact": name }, value));
  }
  return list;
}

function section(title, ...content) {
  return element("section", {}, element("h3", {}, title), ...content);
}

function listing(title, text) {
  if (!text) return null;
  const code = element("pre", { tabindex: 0, "aria-label": title }, text);
  const copy = element("button", { type: "button", class: "copy" }, "Copy");
  copy.onclick = async () => {
    // Selected text is what is left where the browser withholds the clipboard.
    getSelection().selectAllChildren(code);
    await navigator.clipboard?.writeText(text);
  };
  return section(title, copy, code);
}

function ruleParagraph({ id, section, sentence, link }) {
  const place = link ? element("a", { href: link, target: "_blank", rel: "noreferrer" }, section) : section;
  return element("p", {}, element("code", {}, id), " (", place, ") ", sentence);
}

function showDialog(title, ...content) {
  const heading = element("h2", { id: "detail-title" }, title);
  byId("detail-body").replaceChildren(heading, ...content.filter((part) => part));
  if (!byId("detail").open) byId("detail").showModal();
  byId("detail").scrollTop = 0;
}

function showLibrary(column) {
  const { label, caveats, facts } = columns[column];
  showDialog(label, ...caveats.map((text) => element("p", { class: "warning" }, text)), factList(facts));
}

// `column` is -1 for the scenario alone.
function showResult(row, column) {
  const detail = pool[row.details[column]] ?? { facts: [], rules: [] };
  const verdict = VERDICTS[row.verdicts[column]];
  const badge = verdict && element("span", { class: `badge ${verdict.side ?? "none"}` }, verdict.name);
  const about = [
    ["cause", detail.cause],
    ["procedures", pool[row.procedures].join(", ")],
    ["covers", pool[row.rules].join(", ")],
  ];
  showDialog(
    row.id,
    element("p", { class: "title" }, row.title),
    row.proposal && element("p", { class: "warning" }, "This tests a proposal, and counts neither for nor against a library."),
    verdict && element("p", {}, badge, " on ", element("b", {}, columns[column].label), detail.message && `: ${detail.message}`),
    factList([...detail.facts, ...about.filter(([, value]) => value)]),
    detail.rules.length && section("Rules", ...detail.rules.map((index) => ruleParagraph(pool[index]))),
    pool[detail.witness] && section("Witness", element("img", { src: pool[detail.witness], alt: "A timeline with a lane for each rank" })),
    listing("Run it again", pool[detail.command]),
    listing("Scenario", pool[detail.source ?? row.source]),
    listing("Library output", pool[detail.output]),
    listing("C reproducer", pool[detail.reproducer]),
  );
}


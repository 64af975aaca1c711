// The data, the controls that narrow it, and the making of elements.

const byId = (id) => document.getElementById(id);
const { columns, libraries, rows, pool } = JSON.parse(byId("data").textContent);
const [search, kind, family, known, filter, only] = ["search", "kind", "family", "known", "filter", "only"].map(byId);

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

const rowsById = new Map(rows.map((row) => [row.id, row]));
const detailOf = (row, column) => pool[row.details[column]] ?? { facts: [], rules: [] };

for (const row of rows) {
  const details = Object.values(row.details).map((index) => pool[index]);
  const findings = details.map((detail) => pool[detail.finding]).filter((finding) => finding);
  const named = new Set([...details.map((detail) => detail.cause), ...findings.flatMap(({ name, title }) => [name, title])]);
  row.text = [row.id, row.title, row.chapter, ...pool[row.procedures], ...pool[row.rules], ...named].join(" ").toLowerCase();
  row.causes = {};
}
// A failure is a row and a column, and knows its cause.
for (const library of libraries) {
  const place = ([id, column]) => ({ row: rowsById.get(id), column });
  library.lost = library.lost.map(place);
  for (const cause of library.causes) {
    cause.failures = cause.failures.map(place);
    for (const { row, column } of cause.failures) row.causes[column] = cause;
  }
}

const searchWords = () => search.value.toLowerCase().split(/\s+/);
const isOfFamily = (column) => !family.value || columns[column].family === family.value;
const isWanted = ({ harm, tags }) => (!kind.value || harm === kind.value) && (!known.value || Boolean(tags?.includes(known.value)));
const heading = (column) => `${columns[column].caveats.length ? "⚠ " : ""}${columns[column].label}`;
const counted = (n, noun) => `${n} ${noun}${n === 1 ? "" : "s"}`;

// Strings among the children become text nodes, whatever they hold.
function element(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  for (const child of children.flat()) if (child) node.append(child);
  return node;
}

const webLink = (address, text) => element("a", { href: address, target: "_blank", rel: "noreferrer" }, text);

// A link to what the dialog shows. `page.js` follows it.
function dialogLink(column, row, ...content) {
  const subject = new URLSearchParams({ ...(row && { result: row.id }), library: columns[column].label });
  return element("a", { href: `#${subject}`, class: "opens" }, ...content);
}

const statusBadge = ({ status, color }) => status && element("span", { class: `status ${color ?? "none"}` }, status);

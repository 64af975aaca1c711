// The dialog that shows one result or one library.

const OTHER_FAILURES = 50;

function factList(facts) {
  const pair = ([name, value]) => [element("dt", {}, name), element("dd", { "data-fact": name }, value)];
  return element("dl", {}, facts.flatMap(pair));
}

function section(title, ...content) {
  return element("section", {}, element("h3", {}, title), ...content);
}

function copyButton(text, code) {
  const button = element("button", { type: "button", class: "copy", "aria-live": "polite" }, "Copy");
  button.onclick = async () => {
    try {
      await navigator.clipboard.writeText(text);
      button.textContent = "Copied";
    } catch {
      // Selected text is what is left where the browser withholds the clipboard.
      getSelection().selectAllChildren(code);
      button.textContent = document.execCommand("copy") ? "Copied" : "Selected; copy it by hand";
    }
    setTimeout(() => (button.textContent = "Copy"), 3000);
  };
  return button;
}

// The style sheet draws the numbers of the lines, so they are never copied.
function listing(title, text, { numbered = true, marked, file } = {}) {
  if (!text) return null;
  const line = (content, index) => element("span", { class: index + 1 === marked ? "line marked" : "line" }, content);
  const code = element("pre", { tabindex: 0, "aria-label": title }, numbered ? text.split(/(?<=\n)/).map(line) : text);
  const address = file && `data:text/plain;charset=utf-8,${encodeURIComponent(text)}`;
  const download = file && element("a", { href: address, download: file }, `Download ${file}`);
  return section(title, element("div", { class: "tools" }, download, copyButton(text, code)), code);
}

function ruleParagraph({ id, section, sentence, link }) {
  return element("p", {}, element("code", {}, id), " (", link ? webLink(link, section) : section, ", restated) ", sentence);
}

function findingParagraphs({ title, text, facts, threads }) {
  const links = threads.map((address) => ["thread", webLink(address, address)]);
  return [element("p", {}, element("b", {}, `${title}. `), text), factList([...facts, ...links])];
}

function otherFailures(cause, row, column) {
  const others = cause.failures.filter((other) => other.row !== row || other.column !== column);
  const item = (other) => {
    const name = other.column === column ? other.row.id : `${other.row.id} on ${columns[other.column].label}`;
    return element("li", {}, dialogLink(other.column, other.row, name), " ", statusBadge(detailOf(other.row, other.column)));
  };
  const list = element("ul", { class: "others" }, others.slice(0, OTHER_FAILURES).map(item));
  const more = others.length > OTHER_FAILURES && element("button", { type: "button" }, `Show all ${others.length}`);
  if (more) {
    more.onclick = () => {
      for (const other of others.slice(OTHER_FAILURES)) list.append(item(other));
      more.remove();
    };
  }
  return others.length && section("Also from this cause", list, more);
}

function showDialog(title, ...content) {
  byId("detail-body").replaceChildren(element("div", {}, element("h2", { id: "detail-title" }, title), ...content));
  if (!byId("detail").open) byId("detail").showModal();
  byId("detail").scrollTop = 0;
}

function showLibrary(column) {
  const { label, caveats, facts } = columns[column];
  showDialog(label, caveats.map((text) => element("p", { class: "warning" }, text)), factList(facts));
}

// `column` is -1 for the scenario alone.
function showResult(row, column) {
  const detail = detailOf(row, column);
  const verdict = VERDICTS[row.verdicts[column]];
  const cause = row.causes[column];
  const finding = pool[detail.finding];
  const badge = verdict && element("span", { class: `badge ${detail.lucky ? "lucky" : verdict.side ?? "none"}` }, verdict.name);
  const about = [
    ["harm", cause?.severity],
    ["cause", detail.cause],
    ...(cause?.facts.filter(([name]) => name === "joined") ?? []),
  ];
  const reach = [
    ["procedures", pool[row.procedures].join(", ")],
    ["rules", pool[row.rules].join(", ")],
  ];
  const relation = detail.same || detail.lucky ? "Recorded finding" : "It only resembles";
  showDialog(
    row.id,
    element("p", { class: "title" }, row.title),
    row.proposal && element("p", { class: "warning" }, "This tests a proposal, and counts neither for nor against a library."),
    verdict && element("p", {}, badge, " on ", element("b", {}, columns[column].label), detail.message && `: ${detail.message}`),
    detail.status && element("p", {}, statusBadge(detail)),
    factList([...detail.facts, ...about.filter(([, value]) => value)]),
    finding && section(`${relation}: ${finding.name}`, findingParagraphs(finding)),
    detail.rules.length && section("Rules, in mpiref's words", detail.rules.map((index) => ruleParagraph(pool[index]))),
    listing("Where the library stood", pool[detail.stacks], { numbered: false }),
    pool[detail.witness] && section("Witness", element("img", { src: pool[detail.witness], alt: "A timeline with a lane for each rank" })),
    listing("Run it again", pool[detail.command], { numbered: false }),
    listing("Scenario", pool[detail.source ?? row.source], { marked: detail.line }),
    listing("Library output", pool[detail.output]),
    pool[detail.reproducer]?.startsWith("!")
      ? listing("Fortran reproducer", pool[detail.reproducer], { file: "repro.f90" })
      : listing("C reproducer", pool[detail.reproducer], { file: "repro.c" }),
    cause && otherFailures(cause, row, column),
    section("The scenario covers", factList(reach)),
  );
}


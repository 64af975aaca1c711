// The matrix: filters, the tree of chapters and procedures, drawing and keys.

const ROW_HEIGHT = 30;
const SPARE_ROWS = 10;
// A filter that leaves at most this many scenarios opens their groups.
const OPEN_UP_TO = 200;

// On a narrow screen a name stands whole above its cells, in lines of this size.
const NARROW = matchMedia("(max-width: 600px)");
const NAME = { lineHeight: 16, characterWidth: 7.4, margins: 32 };

const [scroller, grid] = ["scroller", "grid"].map(byId);

let shown; // the columns of the family that is chosen
let tree; // the root of the groups that match
let lines; // the groups and scenarios that are not folded away, top to bottom
let cursor = { line: 0, column: -1 }; // line -1 is the heading; column -1 is the name, and the others are places in `shown`

const collator = new Intl.Collator("en", { numeric: true });
for (const row of rows) {
  row.procedure = pool[row.procedures][0] ?? "other";
  row.sides = Array.from(row.verdicts, (letter) => VERDICTS[letter].side);
}
rows.sort((a, b) => collator.compare(a.chapter, b.chapter) || collator.compare(a.procedure, b.procedure) || collator.compare(a.id, b.id));

// Libraries that did not judge a scenario have no say in these.
function passesFilter(row) {
  if (!filter.value) return true;
  const judged = shown.map((column) => row.sides[column]).filter((side) => side);
  const failing = row.proposal ? 0 : judged.filter((side) => side === "bad").length;
  const compared = judged.length > 1 || shown.length === 1;
  switch (filter.value) {
    case "any": return failing > 0;
    case "differ": return new Set(judged).size > 1;
    case "only": return compared && failing === 1 && isOfFamily(only.selectedIndex) && row.sides[only.selectedIndex] === "bad";
    default: return compared && failing > 0 && failing === judged.length;
  }
}

function newGroup(name, level, open) {
  const zeros = () => new Uint32Array(columns.length);
  return { name, level, open, children: [], size: 0, good: zeros(), bad: zeros() };
}

function countIn(group, row) {
  group.size += 1;
  if (row.proposal) return;
  row.sides.forEach((side, column) => {
    if (side === "good" || side === "bad") group[side][column] += 1;
  });
}

function showMatrix() {
  shown = [...columns.keys()].filter(isOfFamily);
  grid.style.setProperty("--columns", Math.max(1, shown.length));
  const words = searchWords();
  const isOfKind = (row) => !(kind.value || known.value) || shown.some((column) => isWanted(detailOf(row, column)));
  const matching = rows.filter((row) => words.every((word) => row.text.includes(word)) && passesFilter(row) && isOfKind(row));
  const narrowed = Boolean(search.value.trim() || filter.value || kind.value || known.value);
  const open = [true, narrowed && matching.length <= OPEN_UP_TO];
  tree = newGroup("All scenarios", 0, true);
  for (const row of matching) {
    let group = tree;
    countIn(group, row);
    for (const name of [row.chapter, row.procedure]) {
      if (group.children.at(-1)?.name !== name) group.children.push(newGroup(name, group.level + 1, open[group.level]));
      group = group.children.at(-1);
      countIn(group, row);
    }
    group.children.push({ level: 3, row });
  }
  byId("status").textContent = `${matching.length} of ${rows.length} scenarios`;
  cursor = { line: 0, column: Math.min(cursor.column, shown.length - 1) };
  scroller.scrollTop = 0;
  layOut();
}

function layOut() {
  const perLine = Math.max(10, Math.floor((scroller.clientWidth - NAME.margins) / NAME.characterWidth));
  const nameHeight = ({ row }) => NAME.lineHeight * Math.ceil((row ? row.id.length + (row.proposal ? 9 : 0) : 1) / perLine);
  let bottom = 0;
  lines = [];
  const visit = (line) => {
    line.top = bottom;
    line.height = ROW_HEIGHT + (NARROW.matches ? nameHeight(line) : 0);
    bottom += line.height;
    lines.push(line);
    if (line.open) line.children.forEach(visit);
  };
  visit(tree);
  cursor.line = Math.min(cursor.line, lines.length - 1);
  grid.setAttribute("aria-rowcount", lines.length + 1);
  byId("rows").style.height = `${bottom}px`;
  draw();
}

function cell(line, column, style, ...content) {
  const active = cursor.line === line && cursor.column === column;
  const role = line < 0 ? "columnheader" : column < 0 ? "rowheader" : "gridcell";
  const attributes = { id: `cell_${line}_${column}`, role, class: `cell ${style}${active ? " active" : ""}` };
  return element("div", attributes, ...content);
}

function groupCells(group, index) {
  const arrow = element("span", { class: "arrow", "aria-hidden": true }, group.open ? "▾" : "▸");
  const counts = shown.map((column, place) => {
    const [good, bad] = [group.good[column], group.bad[column]];
    const share = bad / (good + bad);
    const style = good + bad === 0 ? "none" : bad === 0 ? "good" : share <= 0.01 ? "few" : share <= 0.1 ? "some" : "bad";
    // Of generated programs, only the causes of failure have rows.
    const text = columns[column].fuzz ? `${bad} found` : `${good}/${good + bad}`;
    return cell(index, place, style, good + bad ? text : "–");
  });
  return [cell(index, -1, "name", arrow, group.name, element("small", {}, `${group.size}`)), ...counts];
}

function scenarioCells(row, index) {
  const name = cell(index, -1, "name", row.proposal && element("em", {}, "proposal "), row.id, element("small", {}, row.title));
  name.title = `${row.id}\n${row.title}`;
  const verdicts = shown.map((column, place) => {
    const { name, side } = VERDICTS[row.verdicts[column]];
    const { intermittent, lucky, tags } = detailOf(row, column);
    const style = row.proposal || !side ? "none" : lucky ? "lucky" : side;
    const text = lucky ? "pass this time" : intermittent ? `${name} at times` : name;
    return cell(index, place, style, text, tags?.includes("new") && element("small", {}, " new"));
  });
  return [name, ...verdicts];
}

function drawLine(line, index) {
  const attributes = { class: `row level${line.level}`, role: "row", "aria-level": line.level + 1, "aria-rowindex": index + 2 };
  if (line.children) attributes["aria-expanded"] = line.open;
  const node = element("div", attributes, ...(line.row ? scenarioCells(line.row, index) : groupCells(line, index)));
  node.style.top = `${line.top}px`;
  node.style.height = `${line.height}px`;
  return node;
}

// Only the lines in view exist in the document.
function draw() {
  const headings = shown.map((column, place) => cell(-1, place, "", heading(column)));
  byId("head").replaceChildren(cell(-1, -1, "name", "Chapter, procedure, scenario"), ...headings);
  const { scrollTop } = scroller;
  const isAbove = (line) => line.top <= scrollTop;
  const first = Math.max(0, lines.findLastIndex(isAbove) - SPARE_ROWS);
  const inView = lines.slice(first, first + Math.ceil(innerHeight / ROW_HEIGHT) + 2 * SPARE_ROWS);
  byId("rows").replaceChildren(...inView.map((line, offset) => drawLine(line, first + offset)));
  grid.setAttribute("aria-activedescendant", `cell_${cursor.line}_${cursor.column}`);
}

function moveTo(line, column) {
  const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
  cursor = { line: clamp(line, -1, lines.length - 1), column: clamp(column, -1, shown.length - 1) };
  // The headings and the names stay in place, and cover what scrolls under them.
  const head = byId("head");
  const { top, height } = lines[Math.max(0, cursor.line)];
  scroller.scrollTop = clamp(scroller.scrollTop, top + height + head.offsetHeight - scroller.clientHeight, top);
  if (cursor.column >= 0) {
    const { offsetLeft, offsetWidth } = head.children[cursor.column + 1];
    scroller.scrollLeft = clamp(scroller.scrollLeft, offsetLeft + offsetWidth - scroller.clientWidth, offsetLeft - head.firstChild.offsetWidth);
  }
  draw();
}

function activate() {
  const line = lines[cursor.line];
  const library = columns[shown[cursor.column]]?.label;
  if (line?.row) openDialog({ result: line.row.id, library });
  else if (line) {
    line.open = !line.open;
    layOut();
  } else if (library) openDialog({ library });
}

function setOpen(open) {
  tree.open = true;
  for (const chapter of tree.children) {
    for (const group of [chapter, ...chapter.children]) group.open = open;
  }
  layOut();
}

grid.addEventListener("keydown", (event) => {
  const { line, column } = cursor;
  const page = Math.max(1, Math.floor(scroller.clientHeight / ROW_HEIGHT) - 3);
  const target = {
    ArrowUp: [line - 1, column],
    ArrowDown: [line + 1, column],
    ArrowLeft: [line, column - 1],
    ArrowRight: [line, column + 1],
    PageUp: [line - page, column],
    PageDown: [line + page, column],
    Home: [0, column],
    End: [lines.length, column],
  }[event.key];
  if (event.altKey || event.metaKey) return;
  if (target) moveTo(...target);
  else if (event.key === "Enter" || event.key === " ") activate();
  else return;
  event.preventDefault();
});

grid.addEventListener("click", (event) => {
  const clicked = event.target.closest(".cell");
  if (!clicked) return;
  moveTo(...clicked.id.split("_").slice(1).map(Number));
  grid.focus({ preventScroll: true });
  activate();
});

byId("expand").onclick = () => setOpen(true);
byId("collapse").onclick = () => setOpen(false);
scroller.addEventListener("scroll", draw);
addEventListener("resize", () => tree && layOut());


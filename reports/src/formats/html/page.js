// The address holds the view, the controls and the open result, so that any state can be linked to
// and Back leaves it. Whatever the user does changes the address, and the page follows that.

const CONTROLS = [search, kind, family, known, filter, only];
const dialog = byId("detail");

let view; // "causes" or "matrix"
let drawn; // the part of the address that the view was last drawn from

// The address of the view and the controls as they are, with `subject` for the dialog.
function address(subject = {}) {
  const inUse = CONTROLS.filter((control) => control !== only || filter.value === "only");
  const pairs = [["view", view], ...inUse.map(({ id, value }) => [id, value]), ...Object.entries(subject)];
  return `#${new URLSearchParams(pairs.filter(([, value]) => value))}`;
}

function followAddress() {
  const wanted = new URLSearchParams(location.hash.slice(1));
  for (const control of CONTROLS) {
    const value = wanted.get(control.id) ?? "";
    if (control.value !== value) control.value = value;
    // Older pages named the library by its number.
    if (control.selectedIndex < 0) control.selectedIndex = control === only && columns[value] ? value : 0;
  }
  view = (wanted.get("view") ?? (filter.value && "matrix")) === "matrix" ? "matrix" : "causes";
  if (drawn !== address()) drawView();

  const row = rowsById.get(wanted.get("result"));
  const column = columns.findIndex(({ label }) => label === wanted.get("library"));
  if (row) showResult(row, column);
  else if (column >= 0) showLibrary(column);
  else dialog.close();
}

function drawView() {
  drawn = address();
  document.body.dataset.view = view;
  only.hidden = filter.value !== "only";
  for (const name of ["causes", "matrix"]) byId(`show-${name}`).setAttribute("aria-pressed", name === view);
  if (view === "matrix") showMatrix();
  else showCauses();
}

// The dialog takes one step of the history, however many results it goes on to show.
function openDialog(subject) {
  if (dialog.open) history.replaceState(history.state, "", address(subject));
  else history.pushState("opened", "", address(subject));
  followAddress();
}

function closeDialog() {
  if (history.state === "opened") history.back();
  else history.replaceState(null, "", address());
  dialog.close();
}

byId("close").onclick = closeDialog;
dialog.addEventListener("cancel", (event) => {
  event.preventDefault();
  closeDialog();
});

addEventListener("click", (event) => {
  const link = event.target.closest("a.opens");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  openDialog(Object.fromEntries(new URLSearchParams(link.hash.slice(1))));
});

addEventListener("keydown", (event) => {
  const results = view === "matrix" ? grid : byId("causes").querySelector(".cause a");
  if (event.key === "/" && event.target !== search && !dialog.open) search.focus();
  else if (event.target === search && ["Enter", "ArrowDown"].includes(event.key)) results?.focus({ preventScroll: true });
  else return;
  event.preventDefault();
});

for (const control of CONTROLS) {
  control.addEventListener("input", () => {
    drawView();
    history.replaceState(null, "", address());
  });
}
for (const name of ["causes", "matrix"]) {
  byId(`show-${name}`).onclick = () => {
    if (view === name) return;
    view = name;
    history.pushState(null, "", address());
    drawView();
  };
}
addEventListener("popstate", followAddress);
followAddress();

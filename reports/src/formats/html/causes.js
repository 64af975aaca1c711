// The first view: each library's causes, worst first.

function causeItem(cause, rank, failures) {
  const [{ row, column }] = failures;
  const detail = detailOf(row, column);
  const finding = pool[detail.finding];
  const more = failures.length > 1 ? ` and ${failures.length - 1} more` : "";
  const thread = finding?.threads[0];
  return element(
    "li",
    { class: "cause", value: rank },
    element("p", {}, element("span", { class: "harm" }, detail.harm), " ", dialogLink(column, row, element("span", { class: "headline" }, detail.same ? finding.title : detail.cause))),
    element("p", {}, statusBadge(detail), " ", thread && webLink(thread, "thread")),
    element("p", { class: "where" }, `${cause.severity}: ${row.id}${more}`),
  );
}

function explainedItem({ status, finding }) {
  return element("li", { class: "explained" }, element("p", {}, statusBadge({ status, color: "few" })), pool[finding] && findingParagraphs(pool[finding]));
}

function lostItem({ row, column }) {
  return element("li", { class: "lost" }, dialogLink(column, row, row.id), " ", statusBadge({ ...detailOf(row, column), color: "bad" }));
}

function librarySection({ column, tally, clear, causes, explained, lost }) {
  const words = searchWords();
  const isFound = (text) => words.every((word) => text.includes(word));
  const items = causes.map((cause, index) => {
    const failures = cause.failures.filter(({ row, column }) => isFound(row.text) && isWanted(detailOf(row, column)));
    return failures.length && causeItem(cause, index + 1, failures);
  });
  const notes = [
    ...lost.filter(({ row }) => isFound(row.text) && isWanted({ tags: ["new"] })).map(lostItem),
    ...explained
      .filter(({ status, finding }) => isFound(`${status} ${pool[finding]?.title}`.toLowerCase()) && isWanted({ harm: pool[finding]?.harm, tags: ["recorded"] }))
      .map(explainedItem),
  ];
  return element(
    "details",
    { class: "library", open: "" },
    element("summary", {}, element("h2", {}, heading(column)), tally && element("small", {}, tally)),
    element("p", { class: "where" }, clear && `${clear} `, dialogLink(column, null, "Version and settings")),
    element("ol", {}, items),
    notes.length && element("ul", {}, notes),
  );
}

function showCauses() {
  const sections = libraries.filter(({ column }) => isOfFamily(column)).map(librarySection);
  byId("causes").replaceChildren(...sections);
  const total = libraries.reduce((sum, { causes }) => sum + causes.length, 0);
  byId("status").textContent = `${byId("causes").querySelectorAll(".cause").length} of ${counted(total, "cause")}`;
}


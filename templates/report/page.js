"use strict";
(() => {
  // Classes open by themselves until this many rows are showing.
  const ROWS_TO_OPEN = 200;
  const form = document.getElementById("filter");
  const boxes = [...form.elements.mark];

  // Each level keeps its element, and its heading or text in lower case.
  const level = (parent, selector, heading, read) =>
    [...parent.querySelectorAll(selector)].map((element) => ({
      element,
      name: element.querySelector(heading).textContent.toLowerCase(),
      parts: read(element),
    }));
  const rowsOf = (member) =>
    [...member.querySelectorAll(".row")].map((element) => ({
      element,
      mark: element.classList[1],
      text: [...element.children].slice(1).map((cell) => cell.textContent).join(" ").toLowerCase(),
    }));
  const packages = level(document, "main section", "h2", (section) =>
    level(section, "details", "h3", (details) => level(details, "article", "h4", rowsOf)));

  function show({ element }, isShown) {
    if (element.hidden === isShown) element.hidden = !isShown;
    return isShown;
  }

  function filter() {
    const words = form.elements.words.value.toLowerCase().replaceAll("#", ".").split(/\s+/).filter(Boolean);
    const marks = boxes.filter((box) => box.checked).map((box) => box.value);
    const isFiltered = words.length + marks.length > 0;
    const shown = [];
    for (const section of packages) {
      const before = shown.length;
      for (const type of section.parts) {
        let rows = 0;
        for (const member of type.parts) {
          const path = `${section.name}.${member.name.replace(/^new /, "")} ${member.name}`;
          const rest = words.filter((word) => !path.includes(word));
          const matches = (row) =>
            (marks.length === 0 || marks.includes(row.mark)) &&
            rest.every((word) => row.text.replaceAll("#", ".").includes(word));
          const own = member.parts.filter((row) => show(row, matches(row))).length;
          show(member, own > 0);
          rows += own;
        }
        if (show(type, rows > 0)) shown.push({ details: type.element, rows });
      }
      show(section, shown.length > before);
    }

    const total = shown.reduce((sum, { rows }) => sum + rows, 0);
    let room = isFiltered || total <= ROWS_TO_OPEN ? ROWS_TO_OPEN : 0;
    for (const { details, rows } of shown) {
      details.open = room > 0;
      room -= rows;
    }
    const counted = (count, one, many) => `${count} ${count === 1 ? one : many}`;
    form.elements.count.value = total === 0
      ? "Nothing matches."
      : `${counted(total, "row", "rows")} in ${counted(shown.length, "class", "classes")}`;
  }

  // The address holds the filter, so that a view can be shared.
  function restore() {
    const saved = new URLSearchParams(location.hash.slice(1));
    form.elements.words.value = saved.get("words") ?? "";
    for (const box of boxes) box.checked = saved.getAll("mark").includes(box.value);
    filter();
  }

  form.addEventListener("input", () => {
    filter();
    if (form.getBoundingClientRect().top <= 0) document.querySelector("main").scrollIntoView();
    history.replaceState(null, "", "#" + new URLSearchParams(new FormData(form)));
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  addEventListener("hashchange", () => {
    restore();
    // A link to a package clears the filter, which may have hidden it.
    document.getElementById(location.hash.slice(1))?.scrollIntoView();
  });
  form.hidden = false;
  restore();
})();

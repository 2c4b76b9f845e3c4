// Sorts and filters the rows of a list, and keeps the view in the URL so that it survives Back, reload and sharing.
// The page holds every row, for readers without scripts. Here only the first are laid out, which keeps it quick.
"use strict";
{
  const { plain, element, load, say, numberIn } = lootsmith;
  const PAGE = 100;
  const listing = document.querySelector(".listing");
  const part = (selector) => listing.querySelector(selector);
  const [form, body, reset, more] = ["form", "table.list tbody", ".reset", ".show-more"].map(part);
  const collator = new Intl.Collator(lootsmith.words.locale, { numeric: true });
  const asked = new URLSearchParams(location.search);
  const control = (name) => [...form.elements].find((each) => each.name === name);

  const columns = [...part("table.list thead tr").cells].map((heading, index) => {
    const { dataset, classList, textContent: label } = heading;
    return { heading, index, label, key: dataset.key, isNumeric: classList.contains("n") };
  });

  // A column of numbers may also hold a formula, which counts as a blank, and a remark after a number.
  const valueOf = (cell, { isNumeric, index }) => {
    const text = (isNumeric || !index ? cell.firstChild : cell)?.textContent.trim();
    const value = text && isNumeric ? numberIn(text) : text;
    return value || value === 0 ? value : null;
  };
  const rows = [...body.rows].map((tr) => {
    const values = [];
    for (let cell = tr.firstElementChild; cell; cell = cell.nextElementSibling) {
      values.push(valueOf(cell, columns[values.length]));
    }
    const link = tr.firstElementChild.firstElementChild;
    // Some hosts rewrite links, without `.html` and in lower case. No two pages differ only by case.
    const id = link.getAttribute("href").replace(/(\.html|\/)$/, "").split("/").pop().toLowerCase();
    return { tr, link, values, id, title: tr.firstElementChild.textContent.trim() };
  });
  let sort = asked.get("sort") ?? "";
  let shown = Math.max(+asked.get("rows") || 0, PAGE);

  // A column's different values in order, so that sorting compares numbers and not text.
  const ranks = (column) => {
    if (!column.ranks) {
      const values = [...new Set(rows.map((row) => row.values[column.index]))].filter((value) => value !== null);
      values.sort(column.isNumeric ? (a, b) => a - b : collator.compare);
      column.ranks = new Map(values.map((value, rank) => [value, rank]));
    }
    return column.ranks;
  };

  const matching = () => {
    const words = plain(control("name").value).split(" ").filter(Boolean);
    // Where an entry has only a number for a name, the next column says what it is called.
    const nameOf = ({ title, values }) => plain(/^\d+$/.test(title) ? `${title} ${values[1] ?? ""}` : title);
    const tests = words.map((word) => (row) => (row.words ??= nameOf(row)).includes(word));
    for (const { key, index } of columns.slice(1)) {
      const [choice, min, max] = [key, `${key}.min`, `${key}.max`].map((name) => control(name)?.value);
      if (choice) tests.push(({ values }) => values[index] === choice);
      if (min) tests.push(({ values }) => values[index] !== null && values[index] >= +min);
      if (max) tests.push(({ values }) => values[index] !== null && values[index] <= +max);
    }
    return tests.reduce((found, test) => found.filter(test), rows);
  };

  const sortColumn = () => columns.find(({ key }) => key === sort.replace(/^-/, ""));

  const sorted = (found) => {
    const [column, isAscending] = [sortColumn(), !sort.startsWith("-")];
    for (const { heading } of columns) heading.removeAttribute("aria-sort");
    if (!column) return found;
    column.heading.setAttribute("aria-sort", isAscending ? "ascending" : "descending");
    const order = ranks(column);
    const buckets = Array.from({ length: order.size + 1 }, () => []);
    for (const row of found) {
      const rank = order.get(row.values[column.index]) ?? order.size; // Blanks go last either way.
      buckets[isAscending || rank === order.size ? rank : order.size - 1 - rank].push(row);
    }
    return buckets.flat();
  };

  // On a phone a row is a card, where each cell needs its own label and the sorted one goes beside the name.
  const labelled = ({ tr }, sortedBy) => {
    for (const column of columns.slice(1)) {
      const cell = tr.cells[column.index];
      if (cell.textContent.trim()) cell.dataset.label = column.label;
      if (column.key === "description") cell.classList.add("prose");
      else cell.classList.toggle("sorted", column === sortedBy);
    }
    return tr;
  };

  const filters = () => [...new FormData(form)].filter(([, value]) => value);

  // Item types are listed above the table as links to their pages. Here they set the first filter, and keep the others.
  const chipFilter = form.querySelector("select");
  let chips = [];

  const draw = () => {
    const found = sorted(matching());
    const [inView, sortedBy] = [found.slice(0, shown), sortColumn()];
    body.replaceChildren();
    for (const row of inView) body.append(labelled(row, sortedBy));
    inView.forEach(list.decorate);
    const [count, total] = [found.length, rows.length];
    part("[role=status]").textContent = say(count === total ? "allRows" : "someRows", { count, total });
    reset.hidden = !filters().length;
    more.hidden = found.length <= shown;
    for (const chip of chips) chip.setAttribute("aria-current", chip.textContent.trim() === chipFilter.value);
  };

  const remember = () => {
    const view = Object.entries({ sort, rows: shown > PAGE && shown }).filter(([, value]) => value);
    const address = new URL(location);
    address.search = new URLSearchParams([...filters(), ...view, ...list.state()]);
    history.replaceState(history.state, "", address);
  };

  const change = (count = PAGE) => {
    shown = count;
    draw();
    remember();
  };

  // What compare.js builds on. It replaces `decorate` and `state`, to add to each drawn row and to the address.
  const ticks = [...asked].filter(([name]) => name === "compare" || name === "ticked");
  const list = (lootsmith.list = { listing, rows, remember, decorate() {}, state: () => ticks });

  for (const column of columns) {
    const { heading, key, label } = column;
    const onclick = () => {
      sort = sort === key ? `-${key}` : key;
      change();
    };
    heading.replaceChildren(element("button", { type: "button", onclick }, label));
    const select = control(key);
    if (select?.options) for (const value of ranks(column).keys()) select.add(new Option(value, value));
  }
  part("table.list thead tr").dataset.label = say("sortBy");
  for (const [name, value] of asked) if (name && control(name)) control(name).value = value;
  form.addEventListener("input", ({ target }) => target.tagName === "SELECT" || change());
  form.addEventListener("change", ({ target }) => target.tagName === "SELECT" && change());
  form.addEventListener("submit", (event) => event.preventDefault());
  reset.addEventListener("click", () => {
    form.reset();
    change();
    part("thead button").focus({ preventScroll: true }); // The button itself is now gone.
  });
  more.addEventListener("click", () => {
    const first = shown;
    change(shown * 2);
    body.rows[first].querySelector("a").focus({ preventScroll: true });
  });

  const choices = new Set([...(chipFilter?.options ?? [])].map(({ value }) => value));
  chips = [...document.querySelectorAll(".chips a")].filter((chip) => choices.has(chip.textContent.trim()));
  for (const chip of chips) {
    chip.addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      chipFilter.value = chipFilter.value === chip.textContent.trim() ? "" : chip.textContent.trim();
      change();
    });
  }

  // A phone has room for the other filters only when asked. The style sheet shows this button there.
  if (form.elements.length > 1) {
    const unfold = element("button", { type: "button", className: "unfold" }, say("filters"));
    const setOpen = (isOpen) => unfold.setAttribute("aria-expanded", isOpen);
    unfold.style.display = "var(--unfold, none)";
    unfold.onclick = () => setOpen(unfold.getAttribute("aria-expanded") === "false");
    setOpen(history.state?.isUnfolded ?? filters().some(([name]) => name !== "name"));
    form.firstElementChild.after(unfold);
  }

  // Browsers restore the scrolling before the rows are drawn, if at all, and do not restore the focus.
  const keepPlace = () => {
    const row = rows.find(({ link }) => link === document.activeElement)?.id;
    const isUnfolded = Boolean(part(".unfold[aria-expanded=true]"));
    history.replaceState({ ...history.state, scrollY, row, isUnfolded }, "");
  };
  listing.addEventListener("click", ({ target }) => target.closest("a") && keepPlace());
  addEventListener("beforeunload", keepPlace);

  draw();
  listing.classList.add("ready");
  if (history.state?.scrollY) scrollTo(0, history.state.scrollY);
  rows.find(({ id }) => id === history.state?.row)?.link.focus({ preventScroll: true });
  if (listing.dataset.compare) load("../assets/compare.js").catch(() => load("../assets/compare.js"));
}

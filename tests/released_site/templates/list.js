// Sorts, filters and compares the rows of a list, and keeps that state in the URL.
// The page holds every row, for readers without scripts. Here only the first are laid out, which keeps it quick.
"use strict";
{
  const { plain, grouped, element, load } = lootsmith;
  const PAGE = 100;
  const listing = document.querySelector(".listing");
  const part = (selector) => listing.querySelector(selector);
  const [form, body, panel, jump] = ["form", "table.list tbody", ".comparison", ".jump"].map(part);
  const collator = new Intl.Collator("en", { numeric: true });
  const asked = new URLSearchParams(location.search);

  const columns = [...part("table.list thead tr").cells].map((heading, index) => {
    return { heading, index, key: heading.dataset.key, isNumeric: heading.classList.contains("n") };
  });
  const rows = [...body.rows].map((tr) => {
    const values = [];
    for (let cell = tr.firstElementChild; cell; cell = cell.nextElementSibling) {
      const text = cell.textContent.trim();
      values.push(text === "" ? null : columns[values.length].isNumeric ? +text.replaceAll(",", "") : text);
    }
    const link = tr.firstElementChild.firstElementChild;
    return { tr, link, values, id: link.getAttribute("href").split("/").pop().slice(0, -5) };
  });
  const rowsById = new Map(rows.map((row) => [row.id, row]));
  const ticked = new Set(listing.dataset.compare ? asked.getAll("compare").filter((id) => rowsById.has(id)) : []);
  let sort = asked.get("sort") ?? "";
  let shown = PAGE;
  let loading = null;
  let isOpen = ticked.size > 0; // An address that names items is a comparison that someone has shared.

  // A column's different values in order, so that sorting compares numbers and not text.
  const ranks = (column) => {
    if (!column.ranks) {
      const values = [...new Set(rows.map((row) => row.values[column.index]))].filter((value) => value !== null);
      values.sort(column.isNumeric ? (a, b) => a - b : collator.compare);
      column.ranks = new Map(values.map((value, rank) => [value, rank]));
    }
    return column.ranks;
  };

  const control = (name) => form.elements.namedItem(name);

  const matching = () => {
    const words = plain(control("name").value).split(" ").filter(Boolean);
    const tests = words.map((word) => (row) => (row.name ??= plain(row.values[0] ?? "")).includes(word));
    for (const { key, index } of columns.slice(1)) {
      const [choice, min, max] = [key, `${key}.min`, `${key}.max`].map((name) => control(name)?.value);
      if (choice) tests.push(({ values }) => values[index] === choice);
      if (min) tests.push(({ values }) => values[index] !== null && values[index] >= +min);
      if (max) tests.push(({ values }) => values[index] !== null && values[index] <= +max);
    }
    return tests.reduce((found, test) => found.filter(test), rows);
  };

  const sorted = (found) => {
    const direction = sort.startsWith("-") ? -1 : 1;
    const column = columns.find(({ key }) => key === sort.replace(/^-/, ""));
    for (const { heading } of columns) heading.removeAttribute("aria-sort");
    if (!column) return found;
    column.heading.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
    const order = ranks(column);
    const buckets = Array.from({ length: order.size + 1 }, () => []);
    for (const row of found) {
      const rank = order.get(row.values[column.index]) ?? order.size; // Blanks go last either way.
      buckets[direction > 0 || rank === order.size ? rank : order.size - 1 - rank].push(row);
    }
    return buckets.flat();
  };

  const withBox = (row) => {
    if (listing.dataset.compare && !row.box) {
      const properties = { type: "checkbox", checked: ticked.has(row.id), ariaLabel: `Compare ${row.values[0]}` };
      row.box = element("input", { ...properties, onchange: () => tick(row, row.box.checked) });
      row.link.before(row.box);
    }
    return row.tr;
  };

  const filters = () => [...new FormData(form)].filter(([, value]) => value);

  const remember = () => {
    const state = [...filters(), ...(sort ? [["sort", sort]] : []), ...[...ticked].map((id) => ["compare", id])];
    const address = new URL(location);
    address.search = new URLSearchParams(state);
    history.replaceState(null, "", address);
  };

  const draw = (count = PAGE) => {
    const found = sorted(matching());
    shown = count;
    body.replaceChildren(...found.slice(0, shown).map(withBox));
    const [some, all] = [found, rows].map(({ length }) => grouped(length));
    part("[role=status]").textContent = `${some === all ? all : `${some} of ${all}`} ${listing.dataset.noun}`;
    part(".reset").hidden = !filters().length;
    part(".show-more").hidden = found.length <= shown;
  };

  const change = () => {
    draw();
    remember();
  };

  const tick = (row, isTicked) => {
    ticked[isTicked ? "add" : "delete"](row.id);
    if (row.box) row.box.checked = isTicked;
    remember();
    compare();
  };

  // The comparison lies over the page and opens only when asked, so ticking never moves or covers a row.
  const reveal = () => {
    isOpen &&= ticked.size > 0;
    panel.hidden = !isOpen;
    jump.hidden = isOpen || !ticked.size;
  };

  const toggle = () => {
    isOpen = !isOpen;
    reveal();
    (isOpen ? close : jump).focus({ preventScroll: true });
  };
  const close = element("button", { type: "button", className: "close", onclick: toggle }, "Close");

  // Each stat of an item is [label, text], then a number where more is better.
  const compare = async () => {
    if (ticked.size) await (loading ??= load(listing.dataset.compare));
    reveal();
    jump.textContent = `Compare ${ticked.size}`;
    const chosen = [...ticked].map((id) => rowsById.get(id));
    const stats = chosen.map(({ id }) => new Map(lootsmith.stats[id].map(([label, ...rest]) => [label, rest])));
    const headings = chosen.map((row) => {
      const remove = { type: "button", ariaLabel: `Remove ${row.values[0]}`, onclick: () => tick(row, false) };
      return element("th", { scope: "col" }, row.link.cloneNode(true), element("button", remove, "×"));
    });
    const lines = [...new Set(stats.flatMap((each) => [...each.keys()]))].map((label) => {
      const scores = stats.map((each) => each.get(label)?.[1]).filter((score) => score !== undefined);
      const best = new Set(scores).size > 1 ? Math.max(...scores) : null;
      const cells = stats.map((each) => {
        const [text, score] = each.get(label) ?? ["—"];
        return element("td", {}, score === best ? element("strong", {}, text) : text);
      });
      return element("tr", {}, element("th", { scope: "row" }, label), ...cells);
    });
    const head = element("thead", {}, element("tr", {}, element("td", {}), ...headings));
    const table = element("table", {}, head, element("tbody", {}, ...lines));
    const header = element("header", {}, element("h2", {}, "Side by side"), close);
    panel.replaceChildren(header, element("div", { className: "scroll" }, table));
  };

  for (const column of columns) {
    const { heading, key } = column;
    const onclick = () => {
      sort = sort === key ? `-${key}` : key;
      change();
    };
    heading.replaceChildren(element("button", { type: "button", onclick }, heading.textContent));
    const select = control(key);
    if (select?.options) for (const value of ranks(column).keys()) select.add(new Option(value, value));
  }
  for (const [name, value] of asked) if (control(name)) control(name).value = value;
  form.addEventListener("input", change);
  form.addEventListener("submit", (event) => event.preventDefault());
  part(".reset").addEventListener("click", () => {
    form.reset();
    change();
  });
  part(".show-more").addEventListener("click", () => draw(shown * 2));
  jump?.addEventListener("click", toggle);
  panel.addEventListener("keydown", (event) => event.key === "Escape" && toggle());
  draw();
  listing.classList.add("ready");
  if (ticked.size) compare();
}

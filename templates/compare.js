// Lets the reader tick rows of a list, and shows those items side by side in a panel that opens only when asked.
// The address names them as `compare` while the panel is open, and as `ticked` while it is not.
"use strict";
{
  const { list, element, load, say } = lootsmith;
  const { listing, rows } = list;
  const [panel, jump] = [".comparison", ".jump"].map((selector) => listing.querySelector(selector));
  const rowsById = new Map(rows.map((row) => [row.id, row]));
  const ticked = new Set(list.state().map(([, id]) => rowsById.get(id.toLowerCase())).filter(Boolean));
  let isOpen = list.state().some(([name]) => name === "compare");
  let opener = jump;
  let justTicked = null;
  let stats = null; // For each item, a map from a label to its text and a score by which more is better.

  const button = (text, onclick, more) => element("button", { type: "button", onclick, ...more }, text);
  const named = (made, label) => (made.setAttribute("aria-label", label), made);
  const focus = (...choices) => choices.find((each) => each?.offsetWidth)?.focus({ preventScroll: true });

  const heading = (row, index) => {
    const remove = button("×", async () => {
      await tick(row, false);
      const others = panel.querySelectorAll("thead button");
      focus(others[index], others[index - 1], row.box, listing.querySelector("thead button"));
    });
    const [link, note] = [row.link, row.link.nextElementSibling].map((each) => each?.cloneNode(true) ?? "");
    return element("th", { scope: "col" }, link, named(remove, say("removeItem", { name: row.title })), note);
  };

  // `absent` is the text and score of an item that lacks the stat.
  const line = ([label, ...absent], items) => {
    const cells = items.map((item) => item.get(label) ?? absent);
    const scores = cells.map(([, score]) => score).filter((score) => score !== undefined);
    const best = new Set(scores).size > 1 ? Math.max(...scores) : null;
    const shown = cells.map(([text, score]) => element("td", {}, score === best ? element("strong", {}, text) : text));
    return element("tr", {}, element("th", { scope: "row" }, label), ...shown);
  };

  const table = () => {
    const items = [...ticked].map(({ id }) => new Map(stats.get(id).map(([label, ...cell]) => [label, cell])));
    const lines = lootsmith.statLabels.filter(([label]) => items.some((item) => item.has(label)));
    const head = element("thead", {}, element("tr", {}, element("td", {}), ...[...ticked].map(heading)));
    return element("table", {}, head, element("tbody", {}, ...lines.map((each) => line(each, items))));
  };

  const fill = async () => {
    try {
      if (!stats) await load(listing.dataset.compare);
    } catch {
      const again = button(say("tryAgain"), () => fill().then(() => focus(close)));
      return content.replaceChildren(element("p", {}, say("compareFailed"), " ", again));
    }
    stats ??= new Map(Object.entries(lootsmith.stats).map(([id, each]) => [id.toLowerCase(), each]));
    content.replaceChildren(table());
  };

  const update = async () => {
    isOpen &&= ticked.size > 0;
    panel.hidden = !isOpen;
    jump.hidden = untick.hidden = isOpen || !ticked.size;
    jump.textContent = say("compareTicked", { count: ticked.size });
    list.remember();
    if (ticked.size) await fill();
  };

  const tick = (row, isTicked) => {
    ticked[isTicked ? "add" : "delete"](row);
    if (row.box) row.box.checked = isTicked;
    justTicked = isTicked ? row : null;
    return update();
  };

  const toggle = () => {
    isOpen = !isOpen;
    if (isOpen) opener = listing.contains(document.activeElement) ? document.activeElement : jump;
    update();
    focus(...(isOpen ? [close] : [opener, jump]));
  };

  const close = button(say("close"), toggle, { className: "close" });
  const content = element("div", { className: "scroll", tabIndex: 0 });
  const clear = () => {
    const boxes = [...ticked].map(({ box }) => box).filter(Boolean);
    for (const box of boxes) box.checked = false;
    ticked.clear();
    update();
    focus(...boxes, listing.querySelector("thead button"));
  };
  const untick = button(say("clearTicks"), clear, { className: "untick" });

  // The button lies over the rows, so Tab takes it to come between the box that was just ticked and that row's link.
  const onTab = (event) => {
    if (event.key !== "Tab" || !justTicked || jump.hidden) return;
    const stops = [justTicked.box, jump, justTicked.link];
    const from = stops.indexOf(event.target);
    const next = from >= 0 && stops[from + (event.shiftKey ? -1 : 1)];
    if (!next) return void (justTicked = null);
    event.preventDefault();
    next.focus({ preventScroll: next === jump });
  };

  const onKey = ({ key, target, ctrlKey, metaKey, altKey }) => {
    const isTyping = target.matches?.("input:not([type=checkbox]), select, textarea");
    if (isTyping || ctrlKey || metaKey || altKey || !ticked.size) return;
    const asksToOpen = key === "c" || (key === "Enter" && target.type === "checkbox");
    if (isOpen ? key === "Escape" : asksToOpen) toggle();
    else if (asksToOpen) focus(close);
  };

  list.state = () => [...ticked].map(({ id }) => [isOpen ? "compare" : "ticked", id]);
  list.decorate = (row) => {
    if (row.box) return;
    const onchange = () => tick(row, row.box.checked);
    row.box = element("input", { type: "checkbox", checked: ticked.has(row), onchange });
    row.link.before(named(row.box, say("compareItem", { name: row.title })));
  };
  rows.filter(({ tr }) => tr.isConnected).forEach(list.decorate);
  const title = element("h2", {}, say("sideBySide"));
  panel.replaceChildren(element("header", {}, title, button(say("clearTicks"), clear), close), content);
  jump.after(untick);
  jump.setAttribute("aria-keyshortcuts", "c");
  jump.addEventListener("click", toggle);
  addEventListener("keydown", onKey);
  addEventListener("keydown", onTab);
  update();
}

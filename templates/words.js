// Published as the end of page.js, after `lootsmith.words`. It puts phrases and numbers into the site's language, and
// completes the top bar's controls, which only work with scripts and so need not be spelt out on every page.
{
  const { element, words } = lootsmith;
  const grouped = (lootsmith.grouped = new Intl.NumberFormat(words.locale, { numberingSystem: "latn" }).format);

  // The phrase with this key, with each `{name}` in it filled in.
  const say = (lootsmith.say = (key, values = {}) =>
    words.phrases[key].replace(/\{(\w+)\}/g, (whole, name) =>
      typeof values[name] === "number" ? grouped(values[name]) : (values[name] ?? whole),
    ));

  // The number that a page wrote as this text, or NaN.
  const [thousands, point] = grouped(11111.1).match(/\D/g);
  lootsmith.numberIn = (text) => +text.replaceAll(thousands, "").replace(point, ".").replace("−", "-");

  // A project's own template may have given any of them already.
  const complete = (target, attributes) => {
    for (const [name, value] of Object.entries(attributes)) {
      if (target && !target.hasAttribute(name)) target.setAttribute(name, value);
    }
    return target;
  };

  const completeControls = () => {
    complete(document.getElementById("theme"), { type: "button", "aria-label": say("theme") });
    const input = document.getElementById("search");
    if (!input || document.getElementById("results")) return;
    complete(input.parentElement, { role: "search" });
    complete(input, { role: "combobox", autocomplete: "off", spellcheck: false, "aria-label": say("search") });
    complete(input, { "aria-controls": "results", "aria-expanded": false, "aria-autocomplete": "list" });
    const list = complete(element("div", { id: "results" }), { role: "listbox", "aria-label": say("results") });
    const status = complete(element("p", {}), { role: "status" });
    const key = complete(element("kbd", {}, "/"), { "aria-hidden": true });
    input.after(key, element("div", { className: "found", hidden: true }, list, status));
  };
  // This comes once the page has been read, and before its deferred scripts run.
  if (document.readyState === "loading") document.addEventListener("readystatechange", completeControls, { once: true });
  else completeControls();
}

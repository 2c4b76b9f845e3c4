// Reloads a page of the preview after each save, as the reader left it, and says when the server has stopped.
"use strict";
{
  const bar = document.getElementById("lootsmith-bar");
  const STORED = "lootsmith-preview";
  const RETRY_MILLISECONDS = 500;
  const SILENCE_MILLISECONDS = 30_000; // The server answers well within this, even with no news.

  const makeRoom = () => document.documentElement.style.setProperty("--floor", `${bar.offsetHeight}px`);
  makeRoom();
  new ResizeObserver(makeRoom).observe(bar);

  // A save can add or remove elements, so each is known by its words, less any count, and not by its position.
  const byName = (selector, wordsOf) => {
    const seen = new Map();
    return [...document.querySelectorAll(selector)].map((element) => {
      const words = wordsOf(element).replace(/[\d,]+/g, "");
      seen.set(words, (seen.get(words) ?? 0) + 1);
      return [`${words} ${seen.get(words)}`, element];
    });
  };
  const folds = () =>
    byName("details", (fold) => (bar.contains(fold) ? fold.className : (fold.firstElementChild?.textContent ?? "")));
  const scrollers = () => byName(".scroll, pre", (box) => box.className);
  const landmarks = () => byName("main :is(h2, h3, summary)", (heading) => heading.textContent);
  const topOf = (element) => element.getBoundingClientRect().top;

  const remember = () => {
    const inView = landmarks().filter(([, element]) => element.offsetParent && topOf(element) < innerHeight);
    const [name, landmark] = inView.find(([, element]) => topOf(element) >= 0) ?? inView.at(-1) ?? [];
    const state = {
      open: Object.fromEntries(folds().map(([name, fold]) => [name, fold.open])),
      scrolled: Object.fromEntries(scrollers().map(([name, box]) => [name, [box.scrollLeft, box.scrollTop]])),
      landmark: scrollY && landmark ? { name, top: topOf(landmark) } : null,
      scrollY,
    };
    sessionStorage.setItem(STORED, JSON.stringify(state));
    history.scrollRestoration = "manual";
  };

  const restore = (state) => {
    for (const [name, fold] of folds()) fold.open = state.open[name] ?? fold.open;
    makeRoom();
    for (const [name, box] of scrollers()) box.scrollTo(...(state.scrolled[name] ?? [0, 0]));
    const landmark = new Map(landmarks()).get(state.landmark?.name);
    const top = landmark?.offsetParent ? scrollY + topOf(landmark) - state.landmark.top : state.scrollY;
    scrollTo({ top, behavior: "instant" });
  };

  const follow = async () => {
    const pause = () => new Promise((resume) => setTimeout(resume, RETRY_MILLISECONDS));
    // Leaving the page also fails a request, so one failure is not yet a stopped server.
    for (let failures = 0; ; document.getElementById("lootsmith-stopped").hidden = failures < 2) {
      // A browser allows few connections to one address, so a tab that is out of sight holds none.
      const request = new AbortController();
      document.addEventListener("visibilitychange", () => request.abort(), { signal: request.signal });
      const timer = setTimeout(() => request.abort(), SILENCE_MILLISECONDS);
      try {
        if (document.hidden) await pause();
        else {
          const news = await fetch(`/.lootsmith/news?${bar.dataset.version}`, { signal: request.signal });
          if ((await news.text()) !== bar.dataset.version) return;
          failures = 0;
        }
      } catch {
        if (!document.hidden) failures += 1;
        await pause();
      } finally {
        clearTimeout(timer);
        request.abort();
      }
    }
  };

  follow().then(() => {
    try {
      remember();
    } finally {
      location.reload();
    }
  });

  const state = JSON.parse(sessionStorage.getItem(STORED));
  sessionStorage.removeItem(STORED);
  if (state) {
    restore(state); // Before the page is drawn, and again once its own scripts and images have changed its height.
    addEventListener("load", () => {
      restore(state);
      history.scrollRestoration = "auto";
    });
  }
}

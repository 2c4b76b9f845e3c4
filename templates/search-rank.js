// Ranks the entries of assets/search-index.js for what was typed.
"use strict";
{
  const { plain } = lootsmith;
  const MOST_WORDS = 8;
  const MOST_LETTERS = 64;

  // What each way of matching a typed word costs. The cheapest entry comes first.
  const START = 1; // It is only the start of a word.
  const JOINED = 1.5; // Spaces were left out or added.
  const NEARLY = 2.5; // All that was typed is the whole name, but for one swapped or missing letter.
  const INSIDE = 3; // It begins inside a word.
  const ELSEWHERE = 4.5; // It is in the id, tags, type or note, and not in the name.
  const TYPO = 8;
  const ABSENT = 1000;

  // The fewest edits, a swap of neighbours being one, that turn `typed` into `word` from its letter `j` on. The word
  // may be longer, at a small cost. Gives up past `most` edits.
  const typoCost = (typed, word, most, i, j) => {
    while (i < typed.length && typed[i] === word[j]) i++, j++;
    if (i === typed.length) return j === word.length ? 0 : START;
    if (!most) return ABSENT;
    const isSwap = typed[i] === word[j + 1] && typed[i + 1] === word[j];
    return TYPO + Math.min(
      isSwap ? typoCost(typed, word, most - 1, i + 2, j + 2) : ABSENT,
      typoCost(typed, word, most - 1, i, j + 1),
      typoCost(typed, word, most - 1, i + 1, j) + START / 2, // A stray or wrong letter is the less likely slip.
      typoCost(typed, word, most - 1, i + 1, j + 1) + START / 2,
    );
  };

  // Whether two neighbours were swapped, or one letter was left out.
  const isSlip = (typed, word) => {
    if (word.length !== typed.length && word.length !== typed.length + 1) return false;
    let i = 0;
    while (i < typed.length && typed[i] === word[i]) i++;
    const mended = word.length > typed.length ? word[i] + typed.slice(i) : typed[i + 1] + typed[i] + typed.slice(i + 2);
    return typed.slice(0, i) + mended === word;
  };

  const wordCost = (typed, word, mostTypos, mayBeInside) => {
    const at = word.indexOf(typed);
    if (at === 0) return word === typed ? 0 : START;
    if (at > 0 && mayBeInside && (typed.length > 1 || typed > "\u2e80")) return INSIDE; // One CJK letter is a word.
    if (!mostTypos || word.length < typed.length - mostTypos) return ABSENT;
    if (typed.length < 4) return isSlip(typed, word) ? TYPO : ABSENT; // Any edit would match nearly everything.
    let cost = typoCost(typed, word, mostTypos, 0, 0);
    for (let j = 0; mayBeInside && typed.length > 4 && (j = word.indexOf(typed[0], j + 1)) > 0; ) {
      cost = Math.min(cost, INSIDE + typoCost(typed, word, 1, 0, j));
    }
    return Math.min(cost, ABSENT);
  };

  // Different words, each with a number, so that one shared by many entries is compared once.
  class Vocabulary {
    numbers = new Map();
    recent = new Map(); // While someone types, only the last word changes.

    constructor(mayBeInside) {
      this.mayBeInside = mayBeInside;
    }

    numberOf = (word) => this.numbers.get(word) ?? this.numbers.set(word, this.numbers.size).get(word);

    // What it costs to take `typed` for each word. A slip in a number makes another number, so none is forgiven.
    costs(typed) {
      if (this.recent.size > 4 * MOST_WORDS) this.recent.clear();
      if (!this.recent.has(typed)) {
        const letters = typed.replace(/[\d+-]/g, "").length;
        const mostTypos = letters < 2 ? 0 : letters < 8 ? 1 : 2;
        const digits = typed.match(/\d+/)?.[0] ?? "";
        const costs = new Float32Array(this.numbers.size);
        let number = 0;
        for (const word of this.numbers.keys()) {
          costs[number++] = word.includes(digits) ? wordCost(typed, word, mostTypos, this.mayBeInside) : ABSENT;
        }
        this.recent.set(typed, costs);
      }
      return this.recent.get(typed);
    }
  }

  const cheapest = (numbers, costs) => {
    let cost = ABSENT;
    for (let i = 0; i < numbers.length; i++) if (costs[numbers[i]] < cost) cost = costs[numbers[i]];
    return cost;
  };

  const split = (key) => (key ? key.split(" ") : []);
  const digitsOf = (text) => text.replace(/\D/g, "");
  const unspaced = (text) => text.toLowerCase().replace(/\s/g, "");

  // Gives a function from what was typed to the matching entries, best first. Where no entry has every word, they
  // are those with the most, one at least in the name, and `isPartial` is true.
  lootsmith.searcher = ({ labels, icons, rows }) => {
    const words = new Vocabulary(true);
    const tails = new Vocabulary(false); // Each name from each of its words on, without spaces.
    const numbered = (text) => split(plain(text)).flatMap((word) => {
      const unsigned = word.replace(/^[+-]/, ""); // So that "1" finds "+1".
      return unsigned === word ? words.numberOf(word) : [word, unsigned].map(words.numberOf);
    });
    const labelWords = labels.map(numbered);
    const entries = rows.map(([name, id, path, label, icon, tags, note = ""]) => {
      const parts = split(plain(name)).slice(0, 2 * MOST_WORDS);
      return {
        shown: { name, path, note, label: labels[label], icon: icons[icon] },
        id: id.toLowerCase(),
        unspaced: unspaced(name),
        joined: parts.join(""),
        inName: numbered(name),
        tails: parts.slice(0, -1).map((_, start) => tails.numberOf(parts.slice(start).join(""))),
        elsewhere: labelWords[label].concat(numbered(`${id} ${tags} ${note}`)),
      };
    });

    const costOfWord = (typed) => {
      const [asWord, asTail] = [words.costs(typed), tails.costs(typed)];
      const inName = (entry) => Math.min(cheapest(entry.inName, asWord), cheapest(entry.tails, asTail) + JOINED);
      return { inName, anywhere: (entry) => Math.min(inName(entry), cheapest(entry.elsewhere, asWord) + ELSEWHERE) };
    };

    return (text) => {
      const typed = split(plain(text)).slice(0, MOST_WORDS).map((word) => word.slice(0, MOST_LETTERS));
      const [joined, literal, id] = [typed.join(""), unspaced(text), text.toLowerCase()];
      const costs = typed.map(costOfWord);
      const costJoined = typed.length > 1 ? costOfWord(joined) : null;
      const scoreOf = (entry) => {
        if (entry.unspaced === literal) return entry.shown.name === text ? -6 : -5;
        if (joined && entry.joined === joined) return -4;
        if (entry.id === id) return -3;
        if (!joined) return entry.unspaced.includes(literal) ? 0 : Infinity;
        let cost = entry.joined.startsWith(joined) ? -START / 2 : 0;
        for (const { anywhere } of costs) cost += anywhere(entry);
        if (isSlip(joined, entry.joined) && digitsOf(joined) === digitsOf(entry.joined)) {
          cost = Math.min(cost, NEARLY + Math.min(cost, 40) / 100); // Among those, the words still decide.
        }
        const asOneWord = costJoined?.anywhere(entry) ?? ABSENT;
        return asOneWord < ABSENT ? Math.min(cost, asOneWord + JOINED) : cost;
      };

      let found = [];
      let fewestAbsent = Math.max(typed.length - 1, 0);
      for (const entry of literal ? entries : []) {
        const score = scoreOf(entry);
        const absent = Math.max(Math.round(score / ABSENT), 0);
        if (absent > fewestAbsent || (absent && costs.every(({ inName }) => inName(entry) >= ABSENT))) continue;
        if (absent < fewestAbsent) [found, fewestAbsent] = [[], absent];
        found.push([score + Math.min(entry.joined.length, 200) / 1000, entry.shown]);
      }
      found.sort((one, other) => one[0] - other[0]);
      return { results: found.map((pair) => pair[1]), isPartial: found.length > 0 && fewestAbsent > 0 };
    };
  };
}

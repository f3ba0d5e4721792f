// Search: the sentences and rows that have every word of the query, by section.

const SHOWN_HITS = 40; // sections are open until they have shown so many

/** Lower case, without accents or curly quotes, and as long as `words`. */
function folded(words) {
  const plain = (letter) => {
    const bare = letter.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
    return bare.length === letter.length ? bare : letter;
  };
  return words.replace(/[‘’]/g, "'").replace(/[“”]/g, '"').replace(/[^\0-\x7f]/gu, plain).toLowerCase();
}

const literal = (words) => words.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replace(/\s+/g, "\\s+");

// What stands between thousands in the report's language: "5.007" is five thousand in German only.
const THOUSANDS = literal(
  new Intl.NumberFormat(document.documentElement.lang.split("_")[0] || "en")
    .formatToParts(1e6)
    .find((part) => part.type === "group").value,
);

/** A pattern for `words` in which a number may be written with or without its separators. */
function anyGrouping(words) {
  const bare = words.replace(new RegExp(`(?<=\\d)${THOUSANDS}(?=\\d{3}(?!\\d))`, "g"), "");
  return literal(bare).replace(/\d(?=(?:\d{3})+(?!\d))/g, `$&(?:${THOUSANDS})?`);
}

/** The other number of an English noun, where it does not simply start with `word`. */
function otherForms(word) {
  const whole = (forms) => forms.map((form) => `${form}(?![\\p{L}\\d])`);
  if (!/^[a-z-]{4,}$/.test(word)) return [];
  if (/[^aeiou]y$/.test(word)) return [`${word.slice(0, -1)}ies`];
  if (word.endsWith("ies")) return whole([`${word.slice(0, -3)}y`, word.slice(0, -1)]);
  if (/(?:[sxzo]|[cs]h)es$/.test(word)) return whole([word.slice(0, -1), word.slice(0, -2)]);
  return /[^s]s$/.test(word) ? whole([word.slice(0, -1)]) : [];
}

/** One for each word or quoted phrase. It must start a word, in scripts that have spaces. */
function patterns(query) {
  return [...folded(query).matchAll(/"([^"]+)"?|[^\s"]+/g)].flatMap(([word, phrase]) => {
    const words = (phrase ?? word).trim();
    const start = /^[a-z\d\p{Script=Cyrillic}\p{Script=Greek}]/u.test(words) ? "(?<![\\p{L}\\d])" : "";
    const forms = [anyGrouping(words), ...(phrase ? [] : otherForms(words))];
    return words ? [`${start}(?:${forms.join("|")})`] : [];
  });
}

function withHits(words, pattern) {
  const parts = [];
  let done = 0;
  for (const { 0: hit, index } of folded(words).matchAll(pattern)) {
    const end = index + hit.length;
    parts.push(words.slice(done, index), make("span", { className: "hit" }, words.slice(index, end)));
    done = end;
  }
  return [...parts, words.slice(done)];
}

const searched = once(() => sentences().map((sentence) => folded(sentence.words)));

function sectionPath(index) {
  const { title, parent } = data.sections[index];
  return parent < 0 ? title : `${sectionPath(parent)} › ${title}`;
}

function showHits(query) {
  const wanted = patterns(query);
  const tests = wanted.map((pattern) => new RegExp(pattern, "u"));
  const hits = sentences().filter((_, i) => tests.length && tests.every((test) => test.test(searched()[i])));
  const sectionOf = (hit) => indexAt(sectionStarts, hit.end - 1);
  const groups = runs(hits, (a, b) => sectionOf(a) === sectionOf(b));
  byId("found").textContent = hits.length
    ? `${counted(hits.length, "hit")} in ${counted(groups.length, "section")}.`
    : "No sentence or row has all of these words.";

  const anyWord = new RegExp(wanted.join("|"), "gu");
  const show = (words) => withHits(words, anyWord);
  const inOneTable = (a, b) =>
    isRow(a.block) && blocks.slice(a.block, b.block + 1).every((block) => block.kind === "row");
  const render = (run) =>
    isRow(run[0].block)
      ? make("div", {}, linkedTables(run.map((hit) => hit.block), show), pageLabel(run[0].start))
      : paragraph([link(run[0].start, run[0].end, ...show(run[0].words)), pageLabel(run[0].start)]);
  const isNew = !opened.search.size;
  let count = 0;
  byId("hits").replaceChildren();
  inBatches("", byId("hits"), groups, (group) => {
    const key = `${sectionOf(group[0])}`;
    if (isNew && count < SHOWN_HITS) opened.search.add(key);
    count += group.length;
    const title = [make("small", {}, counted(group.length, "hit")), sectionPath(key)];
    return folder(key, title, (body) => {
      body.className = "prose";
      inBatches(key, body, runs(group, inOneTable), render);
    });
  });
}

// The source, a page at a time, with the chosen passage marked.

const SHEET = 4000; // characters shown at once, of a text without pages
const SHEET_NAME = data.pageStarts ? "page" : "part";

const sheets = data.pageStarts ?? [0];
while (!data.pageStarts && sheets.at(-1) + SHEET < source.length) {
  const from = sheets.at(-1) + SHEET;
  const following = blockStarts[blockAt(from) + 1] ?? Infinity;
  const wordEnd = from + source.slice(from, from + SHEET / 4).indexOf(" ") + 1;
  sheets.push(following < from + SHEET / 2 ? following : wordEnd);
}
let shownSheets = [0, 0];

/** The characters from `start` to `end`, with those of `at` marked and running heads set apart. */
function marked(start, end, at) {
  const inner = data.furniture.filter(([from, to]) => start <= from && to <= end);
  const cuts = [start, end, ...inner.flat(), ...at].filter((cut) => start <= cut && cut <= end);
  return [...new Set(cuts)].sort((a, b) => a - b).flatMap((from, index, sorted) => {
    if (from === end) return [];
    const words = slice(from, sorted[index + 1]).replaceAll("\f", "\n").replace(/[\0-\x08\x0e-\x1f]/g, "");
    if (inner.some(([a, b]) => a <= from && from < b)) return make("span", { className: "furniture" }, words);
    return at[0] <= from && from < at[1] ? make("mark", {}, words) : words;
  });
}

function showSource(at, sheet) {
  const ends = at.length ? [indexAt(sheets, at[0]), indexAt(sheets, at[1] - 1)] : [0, 0];
  const [first, last] = (shownSheets = sheet === null ? ends : [sheet, sheet]);
  const [from, to] = [sheets[first], sheets[last + 1] ?? source.length];
  const numbers = [];
  for (let index = blockAt(from); blocks[index]?.start < to; index += 1) {
    if (blocks[index].end > from) numbers.push(index);
  }
  const parts = runs(numbers, (a, b) => isRow(a) && isRow(b)).map((run) => {
    const { start, end, kind } = blocks[run[0]];
    if (kind === "row") {
      const isChosen = (row) => at[0] < row.end && row.start < at[1];
      return tables(run, (words, row) => [words && isChosen(row) ? make("mark", {}, words) : words]);
    }
    let words = marked(Math.max(start, from), Math.min(end, to), at);
    // A list of contents may have been read as a table.
    if (kind === "furniture") words = words.map((each) => each.replaceAll?.("|", " ") ?? each);
    return make(kind === "heading" ? "h3" : "p", { className: kind, dir: "auto" }, ...words);
  });
  const panel = byId("sheet");
  panel.replaceChildren(...(parts.length ? parts : [note("This page has no text.")]));
  panel.scrollTop = 0;
  const mark = panel.querySelector("mark");
  const top = mark?.getBoundingClientRect().top;
  // A row goes lower, to be clear of its column heads.
  const above = panel.clientHeight / (mark?.closest("td") ? 1.9 : 3);
  if (top) panel.scrollTop = top - panel.getBoundingClientRect().top - above;

  const range = first < last ? `${SHEET_NAME}s ${first + 1}–${last + 1}` : `${SHEET_NAME} ${first + 1}`;
  byId("place").textContent = `Source, ${range} of ${sheets.length}`;
  // A button that is really disabled would lose the focus.
  byId("previous").setAttribute("aria-disabled", first === 0);
  byId("next").setAttribute("aria-disabled", last === sheets.length - 1);
}

function turnPage(step) {
  const sheet = shownSheets[step < 0 ? 0 : 1] + step;
  if (sheet >= 0 && sheet < sheets.length) go({ sheet }, { replace: true });
}

byId("previous").onclick = () => turnPage(-1);
byId("next").onclick = () => turnPage(1);
byId("number").max = sheets.length;
byId("number").placeholder = byId("number").ariaLabel = `Go to ${SHEET_NAME}`;
byId("turn").onsubmit = (event) => {
  event.preventDefault();
  go({ sheet: byId("number").valueAsNumber - 1 }, { replace: true });
  byId("turn").reset();
  byId("sheet").focus({ preventScroll: true });
};
byId("source").onkeydown = (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const lines = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if ((!step && !lines) || event.target.closest(".table, input")) return;
  event.preventDefault();
  if (step) turnPage(step);
  else byId("sheet").scrollBy(0, 40 * lines);
};

// Tables. In a narrow box they scroll sideways, under their heads and beside their rows' labels.

const NUMBER = /^[\s(+\-–—−$£€¥]*(?:\d[\d\s.,]*[)%a-z]{0,3})?\s*$/;
const LABEL_SHARE = 0.6; // of the box; wider labels scroll away, to leave room for the figures

const isRow = (index) => blocks[index]?.kind === "row";
const isRule = (index) => isRow(index) && !blocks[index].cells.length;
// In plain text, only a rule under the first row shows that it has the column heads.
const isHead = (index) => isRow(index) && (blocks[index].level === 0 || (isRule(index + 1) && !isRow(index - 1)));

/** The rows with these numbers, each under its column heads. `show` makes a cell's content. */
function tables(rows, show) {
  const filled = rows.filter((index) => blocks[index].cells.length);
  const together = (a, b) => (b === a + 1 ? isHead(a) || !isHead(b) : headsOf(a)[0] === headsOf(b)[0]);
  return make("div", {}, ...runs(filled, together).map((run) => table(run, show)));
}

/** Tables in a view: the first cell with words in each row leads to the source. */
const linkedTables = (rows, show = (words) => [words]) =>
  tables(rows, (words, { start, end, cells }, column) =>
    column === cells.findIndex(Boolean) ? [link(start, end, ...show(words))] : show(words),
  );

/** The rows of column heads that a row stands under, or is one of. */
function headsOf(row) {
  let last = row;
  while (!isHead(last) && isRow(last - 1)) last -= 1;
  while (isHead(last) && isHead(last + 1)) last += 1;
  const heads = [];
  for (; isHead(last); last -= 1) heads.unshift(last);
  return heads;
}

function table(rows, show) {
  const heads = headsOf(rows[0]).filter((index) => blocks[index].cells.length);
  const width = [...heads, ...rows].reduce((most, index) => Math.max(most, blocks[index].cells.length), 1);
  const row = (index) => {
    const { cells } = blocks[index];
    const made = cells.map((words, column) => {
      const content = show(words, blocks[index], column);
      const className = column && NUMBER.test(words) ? "number" : "";
      const [tag, kind] = isHead(index) ? ["th", { scope: "col" }] : ["td", { className }];
      if (cells.length > 1) return make(tag, kind, ...content);
      return make(tag, { colSpan: width, className: "across" }, make("div", {}, ...content));
    });
    return make("tr", {}, ...made);
  };
  const body = make("tbody", {}, ...rows.filter((index) => !isHead(index)).map(row));
  const grid = make("table", {}, make("thead", {}, ...heads.map(row)), body);
  const hint = make("p", { className: "hint" }, "Scroll sideways for more columns ↔");
  const frame = make("div", { className: "table" }, hint, make("div", { className: "box", dir: "auto" }, grid));
  tableWatcher.observe(frame);
  return frame;
}

const tablesInView = new Set();
const tableWatcher = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) tablesInView[isIntersecting ? "add" : "delete"](target);
  fitTables();
});

function fitTables() {
  for (const frame of tablesInView) {
    const box = frame.lastChild;
    const hidden = box.scrollWidth - box.clientWidth;
    const label = box.querySelector("tr > :first-child:not(.across)");
    const pinsLabels = hidden > 1 && label?.offsetWidth <= LABEL_SHARE * box.clientWidth;
    frame.classList.toggle("scrolls", hidden > 1);
    frame.classList.toggle("pinned", pinsLabels);
    box.classList.toggle("goes-on", Math.abs(box.scrollLeft) < hidden - 1);
    pinHeads(frame);
    veilCutFigures(box, pinsLabels ? label.offsetWidth : 0);
  }
}

/** CSS cannot do this: what is sticky in a box that scrolls sideways sticks to that box alone. */
function pinHeads(frame) {
  const sheet = frame.closest("#sheet")?.getBoundingClientRect();
  const top = sheet?.top ?? document.querySelector("nav").getBoundingClientRect().bottom;
  const { y, height } = frame.getBoundingClientRect();
  const heads = frame.firstChild.offsetHeight + frame.querySelector("thead").offsetHeight;
  const fits = heads < (sheet?.height ?? innerHeight) / 2;
  const shift = fits ? Math.max(0, Math.min(top - y, height - heads)) : 0;
  frame.style.setProperty("--shift", `${Math.floor(shift)}px`);
}

/** Part of a figure reads as another figure, so one that the box's edge cuts is not legible. */
function veilCutFigures(box, labelWidth) {
  let { left, right } = box.getBoundingClientRect();
  if (getComputedStyle(box).direction === "rtl") right -= labelWidth;
  else left += labelWidth;
  const range = new Range();
  const isCut = (cell) => {
    if (!/\p{N}/u.test(cell.textContent) || (labelWidth && !cell.cellIndex)) return false;
    range.selectNodeContents(cell);
    const words = range.getBoundingClientRect();
    const canBeWhole = words.width <= right - left;
    return canBeWhole && (words.left < left - 1 || words.right > right + 1);
  };
  const cells = [...box.querySelectorAll(":is(th, td):not(.across)")];
  cells.map(isCut).forEach((cut, index) => cells[index].classList.toggle("cut", cut));
}

addEventListener("scroll", fitTables, { capture: true });
addEventListener("resize", fitTables);

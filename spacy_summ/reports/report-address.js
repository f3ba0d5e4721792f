// The reader's place, which the address holds: #tree/at-120-185/page-3/open-2.4/find-cash.
// Everything that moves the reader calls `go`; Back, a reload and a link all come through `arrive`.

const phone = matchMedia("(max-width: 56rem)");
const tabs = [...document.querySelectorAll("[role=tab]")];
const built = new Set();
let place = {};
let chosen = null; // the link that was chosen last; it stays marked when the source is closed

// What a history entry keeps beside its address:
// `link`, the chosen link's target and which of the view's links to it that is;
// `origin`, the address, the link and the scroll position that a search was begun from.
let kept = {};

const linksTo = (hash) => [...byId(place.view).querySelectorAll(`a.s[href="${hash}"]`)];

function readAddress(hash) {
  const parts = hash.slice(1).split("/");
  const part = (name) => parts.find((each) => each.startsWith(`${name}-`))?.slice(name.length + 1) ?? "";
  const at = /^\d+-\d+$/.test(part("at")) ? part("at").split("-").map(Number) : [];
  const sheet = Number(part("page")) - 1;
  return {
    view: Object.hasOwn(views, parts[0]) ? parts[0] : "summary",
    at: at[0] < at[1] && at[1] <= source.length ? at : [],
    sheet: sheet in sheets ? sheet : null,
    query: new URLSearchParams(`q=${part("find")}`).get("q"),
    open: part("open").split(".").filter(Boolean),
  };
}

function address() {
  const { view, at, sheet, query } = place;
  const parts = [
    view !== "summary" && view,
    at.length && `at-${at.join("-")}`,
    sheet !== null && `page-${sheet + 1}`,
    opened[view].size && `open-${[...opened[view]].join(".")}`,
    view === "search" && `find-${new URLSearchParams({ q: query }).toString().slice(2)}`,
  ];
  return `#${parts.filter(Boolean).join("/") || "summary"}`;
}

function keepAddress() {
  history.replaceState(kept, "", address());
}

function go(changes, { replace = false } = {}) {
  const [before, from] = [place, address()];
  place = { ...place, ...changes };
  // The browser notes the scroll position now, so the entry comes before the page changes.
  if (!replace && address() !== from) history.pushState(kept, "", address());
  show(before);
  keepAddress();
}

function show(before) {
  const { view, at, sheet, query } = place;
  for (const panel of document.querySelectorAll("main > section")) panel.hidden = panel.id !== view;
  for (const tab of tabs) {
    const isSelected = tab.getAttribute("aria-controls") === view;
    tab.setAttribute("aria-selected", isSelected);
    tab.tabIndex = isSelected || (view === "search" && tab === tabs[0]) ? 0 : -1;
  }
  if (!built.has(view)) views[view](byId(view));
  built.add(view);
  if (view === "search" && (before.view !== view || before.query !== query)) showHits(query);

  const hash = at.length ? `#at-${at.join("-")}` : kept.link?.hash;
  const links = linksTo(hash);
  chosen?.removeAttribute("aria-current");
  chosen = (kept.link?.hash === hash && links[kept.link?.copy]) || links[0];
  chosen?.setAttribute("aria-current", "true");
  const isOpen = at.length > 0 || sheet !== null;
  byId("source").classList.toggle("open", isOpen);
  if (isOpen || before.view === undefined) showSource(at, sheet);
  else for (const mark of byId("sheet").querySelectorAll("mark")) mark.replaceWith(...mark.childNodes);
}

/** Show the place that the address and its history entry hold. */
function restore() {
  const { open, ...addressed } = readAddress(location.hash);
  const before = place;
  place = addressed;
  // Back out of the source leaves its sentence marked, as closing it does.
  const isClosing = before.view === place.view && before.at.length && !place.at.length;
  kept = { ...history.state, ...(isClosing && { link: kept.link }) };
  opened[place.view].clear();
  open.forEach((key) => opened[place.view].add(key));
  for (const details of byId(place.view).querySelectorAll("details[data-key]")) {
    if ((details.open = open.includes(details.dataset.key))) details.fill();
  }
  byId("query").value = place.query;
  show(before);
  history.replaceState(kept, "");
}

function arrive() {
  const [isNew, wasInSource] = [!history.state, byId("source").contains(document.activeElement)];
  restore();
  if (place.at.length) {
    if (isNew) chosen?.scrollIntoView();
    byId("sheet").focus({ preventScroll: true });
  } else if (wasInSource) chosen?.focus({ preventScroll: true });
}

function closeSource() {
  if (!byId("source").classList.contains("open")) return;
  if (chosen) choose(chosen);
  go({ at: [], sheet: null });
  chosen?.focus({ preventScroll: true });
  chosen?.scrollIntoView({ block: "nearest" });
}

function choose(link) {
  kept = { ...kept, link: { hash: link.hash, copy: linksTo(link.hash).indexOf(link) } };
}

function changeView(changes, options) {
  kept = { origin: changes.view === "search" ? kept.origin : null };
  go({ at: [], sheet: null, ...changes }, options);
  scrollTo(0, Math.min(scrollY, document.querySelector("header").offsetHeight));
}

document.addEventListener("click", (event) => {
  const passage = event.target.closest('a[href^="#at-"]');
  if (!passage || event.ctrlKey || event.metaKey || event.shiftKey) return; // for a new tab
  event.preventDefault();
  choose(passage);
  // On a phone the source covers the view, so one Back must close it.
  const replace = phone.matches && place.at.length > 0;
  go({ at: readAddress(passage.hash).at, sheet: null }, { replace });
  const isCovered = phone.matches && passage.getBoundingClientRect().bottom > byId("source").offsetTop;
  // A part's name above the summary leads to its first sentence.
  if (isCovered || chosen !== passage) chosen?.scrollIntoView();
  byId("sheet").focus({ preventScroll: true });
});
document.addEventListener("keydown", (event) => {
  if (event.target === byId("query")) return;
  if (event.key === "Escape") closeSource();
  if (event.key === "/" && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    byId("query").focus({ preventScroll: !phone.matches });
    byId("query").select();
  }
});
byId("close").onclick = closeSource;

for (const [index, tab] of tabs.entries()) {
  tab.onclick = () => changeView({ view: tab.getAttribute("aria-controls") });
  tab.onkeydown = (event) => {
    const target = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[event.key];
    if (target === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    tabs.at(target % tabs.length).focus();
    document.activeElement.click();
  };
}

function search() {
  clearTimeout(search.timer);
  const query = byId("query").value.trim();
  const replace = place.view === "search";
  if (replace ? query === place.query : !query) return;
  opened.search.clear();
  if (!replace) kept.origin = { hash: address(), link: kept.link, top: scrollY };
  if (query) return changeView({ view: "search", query }, { replace });
  const { hash = "#summary", link, top = 0 } = kept.origin ?? {};
  history.replaceState({ link }, "", hash);
  restore();
  scrollTo(0, top);
}
byId("query").oninput = () => {
  clearTimeout(search.timer);
  search.timer = setTimeout(search, 250);
};
byId("query").onkeydown = (event) => {
  if (event.key === "Enter") search();
};

for (const view of Object.keys(views)) opened[view] = new Set();
addEventListener("popstate", arrive);
arrive();

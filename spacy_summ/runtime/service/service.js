// The form, its requests and their results. service-files.js puts files into the form.

const $ = (id) => document.getElementById(id);
const service = JSON.parse(document.body.dataset.settings);
const languageNames = new Intl.DisplayNames("en", { type: "language" });

// Each unit's label, and the length that it has until one is typed.
const units = {
  words: ["words", 100],
  sentences: ["sentences", 3],
  chars: ["characters", 600],
  ratio: ["% of the text", 10],
};
if (service.counts_tokens) units.tokens = ["tokens", 150];
units[service.unit] = [
  units[service.unit]?.[0] ?? service.unit,
  service.unit === "ratio" ? Number((service.amount * 100).toPrecision(10)) : service.amount,
];

let opened = null; // the files' names and documents, and the text shown for them
let replaced = []; // the typed texts that files have taken the place of, the latest last
let running = null; // ends the request under way
let shown = null; // the request that the result on the page answers
let spoken = null; // the last text in which a summary found speakers

function element(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

function openedDocuments() {
  return opened?.text === $("text").value ? opened.documents : null;
}

function currentRequest() {
  const unit = $("unit").value;
  const amount = Number($("amount").value || units[unit][1]);
  return {
    documents: openedDocuments() ?? [{ text: $("text").value }],
    [unit]: unit === "ratio" ? amount / 100 : amount,
    lang: $("lang").value,
    trim: $("trim").checked,
    query: $("query").value.trim() || null,
  };
}

function refresh() {
  $("amount").placeholder = units[$("unit").value][1];
  $("amount").max = $("unit").value === "ratio" ? 100 : "";
  $("stale").hidden = !shown || JSON.stringify(currentRequest()) === shown;
  const edited = opened && !openedDocuments();
  $("opened").textContent = edited ? "Edited, so it is read as plain text." : (opened?.names ?? "");
  $("undo").hidden = !replaced.length;
  const hasTurns = openedDocuments()?.some(({ blocks }) => blocks?.some((block) => block.speaker));
  $("meeting").hidden = !hasTurns && spoken !== $("text").value;
  for (const button of $("meeting").children) button.ariaPressed = button.value === $("query").value;
}

function tell(notes, error = "") {
  $("notes").replaceChildren(...notes.map((note) => element("p", { textContent: note })));
  $("error").textContent = error;
}

function clearResult() {
  shown = null;
  $("result").hidden = true;
  $("lang").options[0].text = "auto";
}

/** The service's answer. A refusal is thrown as an error that has its fields. */
async function post(path, body, type, signal) {
  // A browser that is refused while it still sends sees only a broken connection.
  if (new Blob([body]).size > service.max_body) {
    throw new Error(tooLarge(body.name ?? "The text", `${service.max_body.toLocaleString("en")} bytes`));
  }
  const options = { method: "POST", headers: { "Content-Type": type }, body, signal };
  const response = await fetch(path, options).catch(() => {
    throw new Error("The service did not answer. It may be down.");
  });
  if (response.ok) return response.json();
  const refusal = await response.json().catch(() => ({}));
  if (response.status === 413) throw new Error(tooLarge(body.name ?? "The text"));
  throw Object.assign(new Error(refusal.detail ?? `The service failed (${response.status}).`), refusal);
}

function tooLarge(name, limit = `${service.max_chars.toLocaleString("en")} characters`) {
  return `${name} is too large: this service takes up to ${limit}. Split it, or paste only the part that you need.`;
}

// Runs `work` in the place of any other, with its progress, its end and its errors on the page.
async function attend(doing, work, fail = (error) => tell([], error.message)) {
  running?.abort();
  const controller = (running = new AbortController());
  const began = Date.now();
  const tick = () => {
    $("doing").textContent = `${doing}… ${Math.round((Date.now() - began) / 1000)} s`;
  };
  const timer = setInterval(tick, 1000);
  tick();
  tell([]);
  $("busy").hidden = false;
  $("submit").disabled = true;
  $("busy").scrollIntoView({ block: "nearest" });
  try {
    await work(controller.signal);
  } catch (error) {
    if (running === controller) controller.signal.aborted ? tell(["Cancelled."]) : fail(error);
  } finally {
    clearInterval(timer);
    if (running === controller) {
      $("busy").hidden = true;
      $("submit").disabled = false;
      refresh();
      revealOutcome();
    }
  }
}

function revealOutcome() {
  if ($("result").hidden || $("error").textContent) {
    $($("remedy").hidden ? "error" : "remedy").scrollIntoView({ block: "nearest" });
    return $("notes").firstChild?.scrollIntoView({ block: "nearest" });
  }
  $("result").focus({ preventScroll: true });
  if ($("result").querySelector(".summary").getBoundingClientRect().bottom > innerHeight) {
    $("outcome").scrollIntoView();
  }
}

async function summarize(signal) {
  const [request, text] = [currentRequest(), $("text").value];
  clearResult();
  if (!text.trim()) throw new Error("There is no text. Paste one, or open a file.");
  const body = JSON.stringify(request);
  const answer = await post("summarize?html=true", body, "application/json", signal);
  const isEmpty = !answer.summary && answer.matched !== false;
  tell([...(isEmpty ? ["The text has no sentences to choose from."] : []), ...(answer.warnings ?? [])]);
  if (request.lang === "auto") $("lang").options[0].text = `auto: ${languageName(answer.lang)}`;
  if (answer.sentences.some(({ speaker, role }) => speaker || role)) spoken = text;
  $("summary").innerHTML = answer.html; // in which the service has escaped the user's text
  shown = body;
  $("result").hidden = false;
}

function languageName(code) {
  return code === "xx" ? "any language" : languageNames.of(code.replaceAll("_", "-"));
}

for (const [unit, [label]] of Object.entries(units)) $("unit").add(new Option(label, unit));
$("unit").value = service.unit;
const languages = [...new Set([...service.languages, service.lang ?? "auto"])]
  .filter((code) => code !== "auto")
  .map((code) => new Option(languageName(code), code));
$("lang").append(...languages.sort((a, b) => a.text.localeCompare(b.text)));
$("lang").value = service.lang ?? "auto";
$("trim").checked = service.trim;

for (const { value } of $("questions").options) {
  const onclick = () => {
    $("query").value = $("query").value === value ? "" : value;
    $("form").requestSubmit();
  };
  $("meeting").append(element("button", { type: "button", value, textContent: value, onclick }));
}

addEventListener("pageshow", () => setTimeout(refresh)); // once the browser has filled the form in again
$("form").addEventListener("input", refresh);
$("form").addEventListener("change", refresh);
$("form").addEventListener("submit", (event) => {
  event.preventDefault();
  attend("Summarizing", summarize);
});
$("cancel").addEventListener("click", () => running.abort());

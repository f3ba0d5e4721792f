// Copying and saving a summary, with the sources that stand beside its sentences.

function withSources(result) {
  const names = [...result.querySelectorAll("h2.document")].map((heading) => heading.textContent);
  const source = names.length === 1 ? `\n\nSource: ${names[0]}` : ""; // several are named in the text
  return `${result.querySelector(".summary").textContent}${source}\n`;
}

async function copySummary(result) {
  const status = result.querySelector("[role=status]");
  try {
    await navigator.clipboard.writeText(withSources(result));
    status.textContent = "Copied.";
  } catch {
    // A page that came over plain HTTP from another machine has no clipboard.
    getSelection().selectAllChildren(result.querySelector(".summary"));
    status.textContent = "Selected. Press Ctrl+C or ⌘C to copy it.";
  }
}

for (const type of ["click", "auxclick", "contextmenu"]) {
  document.addEventListener(type, ({ target }) => {
    const result = target.closest(".spacy-summ");
    if (type === "click" && target.matches(".copy")) copySummary(result);
    if (!result || !target.matches("[download]")) return;
    target.href = URL.createObjectURL(new Blob([withSources(result)], { type: "text/plain;charset=utf-8" }));
  });
}

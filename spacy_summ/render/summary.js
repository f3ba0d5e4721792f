// A summary's Copy button. What it copies is the file that the link beside it saves.
document.addEventListener("click", async ({ target }) => {
  if (!target.matches(".spacy-summ .copy")) return;
  const actions = target.parentElement;
  const { href } = actions.querySelector("[download]");
  const status = actions.querySelector("[role=status]");
  try {
    await navigator.clipboard.writeText(decodeURIComponent(href.slice(href.indexOf(",") + 1)));
    status.textContent = "Copied.";
  } catch {
    // A page that came over plain HTTP from another machine has no clipboard.
    getSelection().selectAllChildren(actions.closest(".spacy-summ").querySelector(".summary"));
    status.textContent = "Selected. Press Ctrl+C or ⌘C to copy it.";
  }
});

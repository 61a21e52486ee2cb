// Every page works without this script. It keeps pages current, and adds the keyboard and small conveniences.
"use strict";

const main = () => document.querySelector("main");
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
// A page that someone has typed in or ticked is never replaced under them.
let isEdited = false;
// Decisions are sent one after another, and the page is not refreshed between them.
let sending = Promise.resolve();
let unsent = 0;

// Put a response's page in the place of this one, with the same focus, folds and ticks.
async function show(response, keepsMessages) {
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const [old, fresh] = [main(), page.querySelector("main")];
  if (!fresh) return location.reload();
  const words = (part) => all(":scope > :not(#state, .flash)", part).map((each) => each.textContent).join();
  if (keepsMessages && words(old) === words(fresh)) return Object.assign(old.dataset, fresh.dataset);
  const focused = document.activeElement.closest("main [id]")?.id;
  const unfolded = all("details[open] > summary", old).map((summary) => summary.textContent);
  const ticked = all("[name=ticked]:checked", old).map((box) => box.value);
  for (const summary of all("summary", fresh)) summary.parentElement.open ||= unfolded.includes(summary.textContent);
  for (const box of all("[name=ticked]", fresh)) box.checked = ticked.includes(box.value);
  if (keepsMessages) fresh.querySelector(".title").before(...all(".flash", old));
  old.replaceWith(fresh);
  document.querySelector("header").replaceWith(page.querySelector("header"));
  document.title = page.title;
  if (response.url !== location.href) history.replaceState(null, "", response.url);
  isEdited = ticked.length > 0 && all("[name=ticked]:checked").length > 0;
  document.getElementById(focused)?.focus({ preventScroll: true });
  document.querySelector(".flash.bad")?.scrollIntoView({ block: "nearest" });
  addUp();
  labelCells();
}

async function follow() {
  const bar = document.getElementById("state");
  if (!bar || document.hidden || unsent) return;
  const response = await fetch("/state").catch(() => null);
  const state = response?.ok
    ? await response.json()
    : { text: "The workbench has stopped, or you are signed out. Load the page again.", isStopped: true };
  const progress = bar.querySelector("progress");
  bar.hidden = !state.text;
  bar.firstChild.textContent = state.text;
  progress.hidden = Boolean(state.isStopped);
  if (state.nodes) [progress.max, progress.value] = [state.nodes[1], state.nodes[0]];
  else progress.removeAttribute("value");
  const { version, follows } = main().dataset;
  if (state.isStopped || follows === "no" || state.version === version) return;
  const isTyping = () => isEdited || unsent || document.activeElement.matches("input:not([type=file]), select");
  if (follows === "offer" || isTyping()) {
    document.getElementById("newer").hidden = Boolean(state.text);
    return;
  }
  const page = await fetch(location.href);
  if (!isTyping()) await show(page, true);
}

async function keepFollowing() {
  await follow().catch(() => {});
  const isWaiting = main().dataset.follows === "wait" || document.querySelector("[data-waits]");
  setTimeout(keepFollowing, isWaiting ? 300 : 1000);
}

document.addEventListener("submit", (event) => {
  const [form, button] = [event.target, event.submitter];
  if (button?.dataset.asks && !confirm(button.dataset.asks)) return event.preventDefault();
  if (!("inPlace" in form.dataset)) return;
  event.preventDefault();
  const [address, body, line] = [form.action, new URLSearchParams(new FormData(form, button)), button.closest(".line")];
  if (line?.matches(".open")) {
    // Move on at once, so that the next key is for the next line.
    line.classList.replace("open", "decided");
    (all(".line.open").find((other) => line.compareDocumentPosition(other) & Node.DOCUMENT_POSITION_FOLLOWING) ?? line).focus();
  }
  unsent += 1;
  sending = sending
    .then(() => fetch(address, { method: "POST", body }))
    .then(async (response) => {
      // A refusal is shown even if more decisions follow.
      if (unsent === 1 || (await response.clone().text()).includes('class="notice flash bad"')) await show(response, false);
    })
    .catch(() => alert("That decision did not reach the workbench. Load the page again."))
    .finally(() => (unsent -= 1));
});

document.addEventListener("keydown", (event) => {
  const lines = all(".line");
  if (!lines.length || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.matches("input:not([type=checkbox]), select")) return;
  const [line, key] = [event.target.closest(".line"), event.key.toLowerCase()];
  const step = { j: 1, arrowdown: 1, k: -1, arrowup: -1 }[key];
  const control = all("[data-key]", line ?? document.head).find((each) => each.dataset.key === key);
  if (step) lines[line ? lines.indexOf(line) + step : 0]?.focus();
  else if (control && !event.repeat) control.click();
  else return;
  event.preventDefault();
});

document.addEventListener("input", ({ target }) => {
  isEdited = true;
  if ("ticksAll" in target.dataset) for (const box of all("[name=ticked]")) box.checked = target.checked;
  addUp();
});

document.addEventListener("change", ({ target }) => {
  if ("submits" in target.dataset && target.files.length) target.form.requestSubmit();
});

document.addEventListener("click", ({ target }) => {
  const buttons = "fillsAll" in target.dataset ? all("[data-fills]") : target.dataset.fills ? [target] : [];
  for (const button of buttons.filter((each) => each.checkVisibility())) {
    document.getElementById(button.dataset.fills).value = button.value;
    isEdited = true;
  }
});

// Files can be dropped anywhere on the page that takes them.
for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    const input = document.querySelector(".drop input");
    if (!input) return;
    event.preventDefault();
    input.parentElement.classList.toggle("over", type === "dragover");
    if (type === "drop" && event.dataTransfer.files.length) {
      input.files = event.dataTransfer.files;
      input.form.requestSubmit();
    }
  });
}

// What the ticked records leave of a line. Amounts have four decimals, and are added as whole numbers.
function addUp() {
  const form = document.querySelector("[data-sums]");
  const output = form?.querySelector("output");
  if (!output) return;
  const units = (text) => BigInt(text.replace(".", ""));
  const ticked = all("[data-amount]:checked", form).map((box) => box.dataset);
  const left = ticked.reduce((sum, each) => sum - units(each.amount), units(form.dataset.sums));
  const size = left < 0n ? -left : left;
  const amount = `${(size / 10000n).toLocaleString("en")}.${String(size % 10000n).padStart(4, "0").replace(/0?0$/, "")}`;
  if (!ticked.length) output.value = "Nothing is ticked yet.";
  else if (ticked.some((each) => each.currency !== form.dataset.currency)) output.value = "The currencies differ, so any gain or loss posts as an exchange difference.";
  else if (left) output.value = `The line differs by ${amount}. Unless other lines make that up, it posts as a settlement difference.`;
  else output.value = "The amounts agree.";
}

// On a phone, each row of a wide table becomes a block whose values need their headings.
function labelCells() {
  for (const table of all("table:not(.grid):has(th:nth-child(4))")) {
    const headings = all("th", table).map((each) => each.textContent);
    table.classList.add("stacks");
    for (const row of table.tBodies[0].rows) {
      let column = 0;
      for (const cell of row.cells) {
        if (column && (cell.textContent.trim() || cell.children.length)) cell.dataset.label = headings[column];
        column += cell.colSpan;
      }
    }
  }
}

addUp();
labelCells();
setTimeout(keepFollowing, 250);

// Every page works without this script. It answers while one types, and plays the steps of spreading.

const TYPING_PAUSE = 150;
const STEP_TIME = 1100;
const form = document.querySelector("form");
const result = document.getElementById("result");

let typing, playing, request;
let search = location.search; // Of the answer that is on the page.
let editing = false; // Whether the newest history entry holds a text that is still being typed.

function address() {
  const fields = [...form.elements].filter(
    (field) => field.name && !field.disabled && field.value !== field.dataset.default,
  );
  return `${location.pathname}?${new URLSearchParams(fields.map((field) => [field.name, field.value]))}`;
}

function remember(url) {
  if (url === location.pathname + location.search) return;
  history[editing ? "replaceState" : "pushState"](null, "", url);
  search = location.search;
  editing = true;
}

function show(page) {
  pause();
  document.title = page.title;
  result.replaceChildren(...page.getElementById("result").childNodes);
  for (const line of document.querySelectorAll("#status, .settings small")) {
    line.textContent = page.getElementById(line.id).textContent;
  }
  // What a setting allows depends on the others. The one in use is left as it is.
  for (const field of form.querySelectorAll(".settings [name]")) {
    if (field !== document.activeElement) field.replaceWith(page.getElementById(field.id));
  }
}

async function answer() {
  clearTimeout(typing);
  typing = undefined;
  request?.abort();
  const { signal } = (request = new AbortController());
  const url = address();
  remember(url);
  result.setAttribute("aria-busy", "true");
  try {
    const response = await fetch(url, { signal });
    show(new DOMParser().parseFromString(await response.text(), "text/html"));
  } catch {
    if (signal.aborted) return;
    result.replaceChildren(document.getElementById("silent").content.cloneNode(true));
  }
  if (!typing) result.removeAttribute("aria-busy");
}

function finishEdit() {
  if (typing) answer();
  editing = false;
}

form.addEventListener("input", ({ target }) => {
  clearTimeout(typing);
  result.setAttribute("aria-busy", "true");
  typing = setTimeout(answer, TYPING_PAUSE);
  if (target.matches("select")) finishEdit();
});
form.addEventListener("focusout", finishEdit);
form.addEventListener("beforeinput", ({ target }) => {
  if (target.value && target.selectionEnd - target.selectionStart === target.value.length) finishEdit();
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  answer();
  editing = false;
});
addEventListener("popstate", () => {
  if (location.search !== search) location.reload();
});

function showStep(step) {
  document.getElementById("step").value = step;
  for (const shape of result.querySelectorAll("[data-levels]")) {
    shape.setAttribute("opacity", shape.dataset.levels.split(" ")[step]);
  }
  for (const cell of result.querySelectorAll("[data-texts]")) {
    cell.textContent = cell.dataset.texts.split(" ")[step];
  }
}

function pause() {
  clearInterval(playing);
  playing = undefined;
  document.getElementById("play")?.replaceChildren("Play");
}

function play() {
  const slider = document.getElementById("step");
  if (slider.value === slider.max) showStep(0);
  document.getElementById("play").replaceChildren("Pause");
  playing = setInterval(() => {
    showStep(slider.valueAsNumber + 1);
    if (slider.value === slider.max) pause();
  }, STEP_TIME);
}

result.addEventListener("click", ({ target }) => {
  if (target.id === "play") (playing ? pause : play)();
});
result.addEventListener("input", ({ target }) => {
  pause();
  showStep(target.valueAsNumber);
});

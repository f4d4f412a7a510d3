// Every page works without this script. It answers while one types, and plays the steps of spreading.

const TYPING_PAUSE = 150;
const STEP_TIME = 1100;
const form = document.querySelector("form");
const result = document.getElementById("result");
const fault = document.getElementById("fault");

let typing, playing, request;
// Of the answer that is on the page. The address may have moved on while the page was loading.
let { search } = new URL(performance.getEntriesByType("navigation")[0].name);
let editing = false; // Whether the newest history entry holds a text that is still being typed.

// The address of what the form holds. `texts` take the place of the form's own.
function address(texts = []) {
  const fields = [...form.elements].filter(
    (field) => field.name && !field.disabled && field.value !== field.dataset.default,
  );
  const values = Object.fromEntries([...fields.map((field) => [field.name, field.value]), ...texts]);
  return `${location.pathname}?${new URLSearchParams(values)}`;
}

function setAddress(url, method = "replaceState") {
  history[method](null, "", url);
  search = location.search;
}

function remember(url) {
  if (url === location.pathname + location.search) return;
  setAddress(url, editing ? "replaceState" : "pushState");
  editing = true;
}

// Disable the settings that the chosen model does not have, and give the examples those that are left.
function applySettings() {
  for (const field of form.querySelectorAll(".settings [name]")) {
    field.disabled = Boolean(field.dataset.model) && field.dataset.model !== form.elements.model.value;
  }
  for (const link of form.querySelectorAll(".examples a")) {
    const texts = [...new URLSearchParams(link.search)].filter(([name]) => form.elements[name].closest(".texts"));
    link.href = address(texts);
  }
}

function show(page) {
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

function showFault(name) {
  result.replaceChildren(fault.content.cloneNode(true));
  result.firstChild.textContent = fault.dataset[name];
}

async function answer() {
  clearTimeout(typing);
  typing = undefined;
  pause();
  request?.abort();
  const { signal } = (request = new AbortController());
  applySettings();
  const url = address();
  if (url.length > fault.dataset.max) {
    showFault("long");
  } else {
    remember(url);
    result.setAttribute("aria-busy", "true");
    try {
      const response = await fetch(url, { signal });
      const page = new DOMParser().parseFromString(await response.text(), "text/html");
      pause();
      setAddress(url); // The old answer's step may have been moved in the meantime.
      if (page.getElementById("result")) show(page);
      else showFault("failed");
    } catch {
      if (signal.aborted) return;
      showFault("silent");
    }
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

function followAddress() {
  if (location.search !== search) location.reload();
}

addEventListener("popstate", followAddress);
followAddress();

function showStep(step) {
  const slider = document.getElementById("step");
  slider.value = step;
  const atStep = (href) => {
    const url = new URL(href);
    url.searchParams.delete("step");
    if (slider.value !== slider.max) url.searchParams.set("step", step);
    return url;
  };
  setAddress(atStep(location.href));
  for (const link of result.querySelectorAll(".saving a")) link.href = atStep(link.href);
  for (const shape of result.querySelectorAll("[data-levels]")) {
    shape.setAttribute("opacity", shape.dataset.levels.split(" ")[step]);
  }
  for (const cell of result.querySelectorAll("[data-texts]")) {
    cell.textContent = JSON.parse(cell.dataset.texts)[step];
  }
  document.getElementById("status").textContent = result.querySelector("h2").textContent;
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

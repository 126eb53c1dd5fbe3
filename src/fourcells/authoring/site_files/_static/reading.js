// The reader's colours and text size, and what the theme leaves out for access.

const settings = document.documentElement.dataset;
const prefersDark = matchMedia("(prefers-color-scheme: dark)").matches;

function choose(name, value) {
  settings[name] = value;
  const theme = ["dark", "contrast"].includes(settings.colours) ? "dark" : "light";
  localStorage.setItem("theme", theme);
  if (document.body) document.body.dataset.theme = theme;
}

function restore() {
  choose("colours", localStorage.getItem("colours") ?? (prefersDark ? "dark" : "light"));
  choose("size", localStorage.getItem("size") ?? "normal");
  for (const select of document.querySelectorAll(".reading select")) select.value = settings[select.name];
}

restore();
// After Back, the page may come from the browser's memory with the choices that it had then.
addEventListener("pageshow", restore);

// The theme's narrow menus are labels of hidden checkboxes, which no key reaches.
function openMenusByKey() {
  for (const [id, drawer] of [["__navigation", ".sidebar-drawer"], ["__toc", ".toc-drawer"]]) {
    const box = document.getElementById(id);
    const label = document.querySelector(`.mobile-header label[for=${id}]`);
    const button = Object.assign(document.createElement("button"), { className: label.className });
    button.ariaLabel = id === "__toc" ? "On this page" : "Lessons";
    button.ariaExpanded = false;
    button.append(...label.children);
    label.replaceWith(button);
    box.tabIndex = -1;
    box.onchange = () => {
      button.ariaExpanded = box.checked;
      (box.checked ? document.querySelector(`${drawer} a`) : button)?.focus({ preventScroll: true });
    };
    button.onclick = () => box.click();
    addEventListener("keydown", (event) => event.key === "Escape" && box.checked && box.click());
  }
}

function mendAccess() {
  const all = (selector) => document.querySelectorAll(selector);
  for (const wide of all("article pre, .table-wrapper, .output.text_html, article math[display=block]")) wide.tabIndex = 0;
  for (const corner of all("article th")) {
    if (!corner.textContent.trim()) corner.replaceWith(document.createElement("td"));
  }
  const landmarks = { ".sidebar-drawer": "Lessons", ".toc-drawer": "On this page" };
  for (const [selector, label] of Object.entries(landmarks)) all(selector)[0].ariaLabel = label;
  if (!all("h1").length && !location.search) all("article")[0].insertAdjacentHTML("afterbegin", "<h1>Search</h1>");
  all("article")[0].removeAttribute("role");
  all(".article-container")[0].role = "main";
}

addEventListener("DOMContentLoaded", () => {
  for (const select of document.querySelectorAll(".reading select")) {
    select.addEventListener("change", () => {
      localStorage.setItem(select.name, select.value);
      choose(select.name, select.value);
    });
  }
  restore();
  openMenusByKey();
  mendAccess();
});

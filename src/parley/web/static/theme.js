// Not a module, so that it runs before the first paint.
{
  const root = document.documentElement;
  root.dataset.theme = localStorage.theme ?? "";
  document.addEventListener("click", (event) => {
    if (!event.target.closest("[data-theme-switch]")) return;
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    localStorage.theme = root.dataset.theme = (root.dataset.theme || system) === "dark" ? "light" : "dark";
  });
}

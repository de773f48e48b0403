// Light or dark: the user's choice, or else the system's.
// Not a module, so that it runs before the first paint.
{
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const paint = () => {
    root.dataset.theme = localStorage.theme || (system.matches ? "dark" : "light");
  };
  paint();
  system.addEventListener("change", paint);
  document.addEventListener("click", (event) => {
    if (!event.target.closest("[data-theme-switch]")) return;
    localStorage.theme = root.dataset.theme === "dark" ? "light" : "dark";
    paint();
  });
}

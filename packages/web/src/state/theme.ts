const THEME = "axis-theme";
const { dataset } = document.documentElement;

dataset.theme = localStorage.getItem(THEME) ?? "system";

/** Switches between light and dark. Back at the system's choice, the page follows the system again. */
export function toggleTheme(): void {
  const other = matchMedia("(prefers-color-scheme: dark)").matches ? "light" : "dark";
  dataset.theme = dataset.theme === other ? "system" : other;
  localStorage.setItem(THEME, dataset.theme);
}

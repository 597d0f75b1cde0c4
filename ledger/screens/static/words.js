// The page's own words, in this phone's language. They are fetched before any other module runs.
const KEY = `${location.pathname}language`;
const chosen = localStorage.getItem(KEY);

/** What every request sends. Until someone uses the switch, the browser's own languages decide. */
export const languageHeader = chosen ? { "Accept-Language": chosen } : undefined;

/** @type {{ language: string, languages: Record<string, string>, words: Record<string, string> }} */
const catalogue = await (await fetch("words.json", { headers: languageHeader })).json();

export const { language, languages } = catalogue;

document.documentElement.lang = language;

/**
 * Marks a template for translation, and fills in its figures. The template is a literal in double quotes.
 * @param {string} template
 * @param {Record<string, string | number>} [figures]
 */
export function _(template, figures = {}) {
  return (catalogue.words[template] ?? template).replace(/\{(\w+)\}/g, (_whole, name) => String(figures[name]));
}

/**
 * What is being typed or is waiting to be sent outlives the reload.
 * @param {string} code
 */
export function switchTo(code) {
  localStorage.setItem(KEY, code);
  location.reload();
}

import { readFileSync, readdirSync } from "node:fs";
import js from "@eslint/js";
import globals from "globals";

// The modules are served joined, so a name that one declares hides the browser's own from all the others.
const FOLDER = "ledger/screens/static";
const sources = readdirSync(FOLDER).filter((name) => name.endsWith(".js")).map((name) => readFileSync(`${FOLDER}/${name}`, "utf8"));
const declared = new Set(sources.join("\n").match(/(?<=^(?:export )?(?:async )?(?:function|const|let) )\w+/gm));
if (sources.some((source) => /^import .* as /m.test(source))) throw new Error("An import is renamed, which joining the modules would lose.");

export default [
  js.configs.recommended,
  { languageOptions: { ecmaVersion: 2023, sourceType: "module", globals: globals.browser }, rules: { "no-restricted-globals": ["error", ...declared] } },
];

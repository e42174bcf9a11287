// `npm run lint` runs this from the project's root, so that it reaches the exported page's script too.

import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { files: ["tests/web/*.js"], languageOptions: { globals: globals.node } },
  // These run in the page, as do the callbacks of its test.
  { files: ["data/templates/parts/page.js", "tests/web/page.test.js"], languageOptions: { globals: globals.browser } },
];

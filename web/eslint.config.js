import js from "@eslint/js";
import globals from "globals";

// Paths are from the top of the repository, where `npm run lint` runs eslint.
export default [
  { ignores: ["**/target/", "**/.venv/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { languageOptions: { globals: globals.browser } },
  { files: ["web/tests/**", "web/*.config.js"], languageOptions: { globals: globals.node } },
  {
    // Names, moves and comments come from users, and must never be read as markup.
    rules: {
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
];

import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build/"] },
  js.configs.recommended,
  { rules: { curly: "error", eqeqeq: "error", "prefer-const": "error", "max-lines-per-function": ["error", 70] } },
  { languageOptions: { globals: { ...globals.browser, loadWebAssembly: "readonly" } } },
  { files: ["tests/**", "**/tools/**"], languageOptions: { globals: globals.node } },
  // ESLint does not count a tag as a use of its component.
  {
    files: ["**/*.jsx"],
    languageOptions: { parserOptions: { ecmaFeatures: { jsx: true } } },
    rules: { "no-unused-vars": ["error", { varsIgnorePattern: "^[A-Z]" }] },
  },
];

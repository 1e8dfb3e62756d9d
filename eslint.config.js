import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build/"] },
  js.configs.recommended,
  { rules: { curly: "error", eqeqeq: "error", "prefer-const": "error", "max-lines-per-function": ["error", 70] } },
  { languageOptions: { globals: { ...globals.browser, loadWebAssembly: "readonly" } } },
  { files: ["tests/**"], languageOptions: { globals: globals.node } },
];

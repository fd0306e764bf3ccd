import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";

export default defineConfig(
  globalIgnores([".*/", "dist/"]),
  js.configs.recommended,
  { files: ["client/**/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["examples/**/*.js"], languageOptions: { sourceType: "commonjs", globals: globals.node } },
);

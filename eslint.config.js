import js from "@eslint/js";
import globals from "globals";

// These came before the checks. Every other file is linted, and the source is type-checked.
const OLDER = "charts,controls,dom,export,field,files,keys,move,palette,pointers,progress,share,shell,sketch,sliders,stage";

const typeChecked = {
  create: (context) => ({
    Program(node) {
      if (!context.sourceCode.text.startsWith("// @ts-check")) context.report({node, message: "Begin with // @ts-check."});
    },
  }),
};

export default [
  {ignores: [".venv", "build", `board/**/{${OLDER}}.js`, "benchmarks/watch.js", "tests/misfits.js"]},
  js.configs.recommended,
  {rules: {eqeqeq: ["error", "smart"], "no-var": "error", "prefer-const": "error"}},
  {
    files: ["board/**", "hosts/**"],
    ignores: ["**/*.ts"],
    languageOptions: {globals: globals.browser},
    plugins: {own: {rules: {"type-checked": typeChecked}}},
    rules: {"own/type-checked": "error"},
  },
  {files: ["tests/**"], languageOptions: {globals: globals.node}},
];

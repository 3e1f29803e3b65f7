import js from "@eslint/js";
import hooks from "eslint-plugin-react-hooks";
import ts from "typescript-eslint";

export default ts.config(js.configs.recommended, ts.configs.strict, {
  plugins: { hooks },
  rules: { "hooks/rules-of-hooks": "error", "hooks/exhaustive-deps": "error" },
});

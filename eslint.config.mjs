// Refuses JavaScript that the browsers in package.json lack.
import compat from "eslint-plugin-compat";
import es from "eslint-plugin-es-x";

// Methods that the plugins miss, mostly because they can't tell that a value is an element.
const NEWER_METHODS = [
  "canParse",
  "checkVisibility",
  "getHTML",
  "hidePopover",
  "moveBefore",
  "setHTMLUnsafe",
  "showPopover",
  "startViewTransition",
  "togglePopover",
];

const ARRAY_METHODS = ["every", "filter", "find", "flatmap", "foreach", "map", "reduce", "some"];

export default [
  compat.configs["flat/recommended"],
  es.configs["flat/restrict-to-es2022"],
  es.configs["flat/no-new-in-esnext"],
  {
    languageOptions: { sourceType: "script" },
    // Judge a method by its name, whatever it is called on.
    settings: { "es-x": { aggressive: true } },
    rules: {
      // Of ES2023, but in all of those browsers.
      "es-x/no-array-prototype-findlast-findlastindex": "off",
      // Judged by name, these would refuse an array's methods too.
      ...Object.fromEntries(ARRAY_METHODS.map((name) => [`es-x/no-iterator-prototype-${name}`, "off"])),
      "no-restricted-properties": ["error", ...NEWER_METHODS.map((property) => ({ property }))],
      "no-restricted-syntax": [
        "error",
        {
          selector: "Literal[value=/:has\\(/], TemplateElement[value.raw=/:has\\(/]",
          message: "A selector with :has() throws in Firefox before 121.",
        },
      ],
    },
  },
];

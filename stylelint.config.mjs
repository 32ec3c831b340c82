// Refuses CSS that the browsers in package.json lack. Those are the last releases of 2022, so this is "Baseline 2022".
export default {
  plugins: ["stylelint-plugin-use-baseline"],
  reportNeedlessDisables: true,
  reportDescriptionlessDisables: true,
  rules: {
    // The plugin knows nesting only by its &.
    "max-nesting-depth": [0, { ignore: ["blockless-at-rules"] }],
    "plugin/use-baseline": [
      true,
      {
        available: 2022,
        // Firefox before 121 drops the whole rule, so use it only for polish, and never in a list with other selectors.
        ignoreSelectors: ["has"],
        // Safari ignores it, and prints with its own margins.
        ignoreAtRules: ["page"],
        ignoreProperties: {
          // Works everywhere, though Safari before 16.4 draws it with square corners.
          outline: ["none", "solid", "dashed"],
          // Chrome before 120 needs -webkit-mask beside it.
          mask: [],
          // Without these, controls keep the browser's own look.
          "accent-color": [],
          "forced-color-adjust": ["none"],
          resize: [],
          "scrollbar-width": ["none", "thin"],
          // Without these, a printed sheet is plainer or takes more paper.
          "box-decoration-break": ["clone"],
          "break-after": ["avoid"],
          "print-color-adjust": ["exact"],
          zoom: [],
        },
      },
    ],
  },
};

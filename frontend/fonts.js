// An esbuild plugin that cuts each font down to what pages mostly use. The system's fonts supply other characters.
// MathML needs a font with a MATH table, which many Linux and Android systems lack; whole, ours is 400 kB.
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import subsetFont from "subset-font";

const range = (first, last) => String.fromCodePoint(...Array.from({ length: last - first + 1 }, (_, i) => first + i));

const MATHS = [
  range(0x20, 0x7e), // ASCII
  range(0x391, 0x3c9), // Greek
  range(0x1d434, 0x1d467), // italic Latin
  range(0x1d6e2, 0x1d71b), // italic Greek
  "ℎℓℝ𝔼𝒩ℒ∑∏∫√∂∇∞∈∩∪−±×·⋅∗∘≤≥≠≈∼∝→←‖∣⌊⌋⌈⌉⟨⟩⊤⊙…⋯′ˆ¯˜‾―\u00a0\u0302\u0303\u0304",
].join("");

const CUTS = {
  "stix-two-math-latin-400-normal": [MATHS, {}],
  // Without the closure, the ligatures go.
  "jetbrains-mono-latin-wght-normal": [
    `${range(0x20, 0x7e)}${range(0xa0, 0xff)}−…`,
    { noLayoutClosure: true, variationAxes: { wght: 400 } },
  ],
};

export const fonts = {
  name: "fonts",
  setup(build) {
    build.onLoad({ filter: /\.woff2$/ }, async ({ path: file }) => {
      const whole = fs.readFileSync(file);
      const [text, options] = CUTS[path.parse(file).name];
      const key = createHash("sha256")
        .update(whole)
        .update(JSON.stringify([text, options]))
        .digest("hex");
      const cached = path.join(build.initialOptions.absWorkingDir, "node_modules", `.font-${key}`);
      if (!fs.existsSync(cached)) {
        const draft = `${cached}.${process.pid}`;
        fs.writeFileSync(draft, await subsetFont(whole, text, { targetFormat: "woff2", ...options }));
        fs.renameSync(draft, cached);
      }
      return { contents: fs.readFileSync(cached), loader: "file" };
    });
  },
};

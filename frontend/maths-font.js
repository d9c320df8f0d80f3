// MathML needs a font with a MATH table, which many Linux and Android systems lack. The whole of STIX Two Math is
// 400 kB, so this esbuild plugin cuts out the signs that most formulas use. Others come from the system's fonts.
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import subsetFont from "subset-font";

const range = (first, last) => String.fromCodePoint(...Array.from({ length: last - first + 1 }, (_, i) => first + i));

const COMMON = [
  range(0x20, 0x7e), // ASCII
  range(0x391, 0x3a9), // capital Greek
  range(0x1d434, 0x1d467), // italic Latin
  range(0x1d6e2, 0x1d71b), // italic Greek
  "ℎℓℝ𝔼𝒩ℒ∑∏∫√∂∇∞∈∩∪−±×·⋅∗∘≤≥≠≈∼∝→←‖∣⌊⌋⌈⌉⟨⟩⊤⊙…⋯′ˆ¯˜‾―\u00a0\u0302\u0303\u0304",
].join("");

export const mathsFont = {
  name: "maths-font",
  setup(build) {
    build.onLoad({ filter: /stix-two-math.*\.woff2$/ }, async ({ path: file }) => {
      const whole = fs.readFileSync(file);
      const key = createHash("sha256").update(whole).update(COMMON).digest("hex");
      const cached = path.join(build.initialOptions.absWorkingDir, "node_modules", `.maths-font-${key}`);
      if (!fs.existsSync(cached)) {
        fs.writeFileSync(`${cached}.${process.pid}`, await subsetFont(whole, COMMON, { targetFormat: "woff2" }));
        fs.renameSync(`${cached}.${process.pid}`, cached);
      }
      return { contents: fs.readFileSync(cached), loader: "file" };
    });
  },
};

// Bundles every file in src/pages/ into hashed, precompressed assets, and lists them in manifest.json.
// Builds may overlap with each other and with a running server, so files appear atomically and old ones linger.
import { build } from "esbuild";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { fonts } from "./fonts.js";

const HERE = path.dirname(fileURLToPath(import.meta.url));
const OUT = path.join(HERE, "../app/mljudge/web/static");
const KEEP_UNUSED_MS = 10 * 60 * 1000;

function write(name, contents) {
  const draft = path.join(OUT, `.${name}.${process.pid}`);
  fs.writeFileSync(draft, contents);
  fs.renameSync(draft, path.join(OUT, name));
}

function manifestOf(outputs) {
  const importsOf = (file) =>
    outputs[file].imports
      .filter(({ kind }) => kind === "import-statement")
      .flatMap((chunk) => [chunk.path, ...importsOf(chunk.path)]);
  const manifest = {};
  for (const [file, { entryPoint, cssBundle }] of Object.entries(outputs)) {
    if (path.dirname(entryPoint ?? "") !== "src/pages") continue;
    const files = file.endsWith(".js") ? [cssBundle, file, ...importsOf(file)] : [file];
    (manifest[path.parse(entryPoint).name] ??= []).push(...new Set(files.filter(Boolean).map((f) => path.basename(f))));
  }
  return manifest;
}

/** The licence of each library and font that is in the bundles, since those licences ask to travel with them. */
function licencesOf(inputs) {
  const packages = Object.keys(inputs).flatMap((file) => file.match(/node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []);
  const textsOf = (folder) =>
    fs
      .readdirSync(path.join(HERE, folder))
      .filter((name) => /^(licen[cs]e|notice)/i.test(name))
      .map(
        (name) => `== ${path.relative("node_modules", folder)}\n\n${fs.readFileSync(path.join(HERE, folder, name))}`,
      );
  return [...new Set(packages)].sort().flatMap(textsOf).join("\n\n");
}

const { outputFiles, metafile } = await build({
  absWorkingDir: HERE,
  entryPoints: ["src/pages/*.js", "src/pages/*.css", "src/pages/*.svg"],
  outdir: OUT,
  entryNames: "[name]-[hash]",
  loader: { ".svg": "dataurl", ".woff2": "file", ".icon.svg": "copy" },
  target: ["chrome123", "firefox120", "safari17.5"],
  plugins: [fonts],
  format: "esm",
  bundle: true,
  splitting: true,
  minify: true,
  metafile: true,
  write: false,
}).catch(() => process.exit(1)); // esbuild has printed the errors

fs.mkdirSync(OUT, { recursive: true });
for (const file of outputFiles) {
  const name = path.basename(file.path);
  write(name, file.contents);
  if (!name.endsWith(".woff2")) write(`${name}.gz`, gzipSync(file.contents, { level: 9 }));
}
write("licences.txt", licencesOf(metafile.inputs));
write("manifest.json", JSON.stringify(manifestOf(metafile.outputs), null, 2));

for (const name of fs.readdirSync(OUT)) {
  const file = path.join(OUT, name);
  const modifiedMs = fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs;
  if (Date.now() - modifiedMs > KEEP_UNUSED_MS) fs.rmSync(file, { force: true });
}

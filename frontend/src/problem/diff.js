import { el } from "../lib/dom.js";

const GIVE_UP_MS = 500;

/** The lines of `before` and `after`, with those that only one of them has marked. */
export async function diffView(before, after) {
  const { diffLines } = await import("diff/lib/diff/line.js");
  const changes = diffLines(`${before.trimEnd()}\n`, `${after.trimEnd()}\n`, {
    timeout: GIVE_UP_MS,
    stripTrailingCr: true,
  }) ?? [
    { removed: true, value: `${before}\n` },
    { added: true, value: after },
  ];
  const linesOf = ({ added, removed, value }) =>
    value
      .replace(/\n$/, "")
      .split("\n")
      .map((line) => el(added ? "ins" : removed ? "del" : "span", `${line}\n`));
  return el("pre.diff", changes.map(linesOf));
}

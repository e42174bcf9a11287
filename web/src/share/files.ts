// Files that come from outside, and files that go there.

export const KIB = 1024;
export const MIB = 1024 * KIB;

export function download(name: string, content: string | Uint8Array<ArrayBuffer>): void {
  const url = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

/** UTF-8, or UTF-16 with a byte-order mark, as the command line reads. */
export function decode(name: string, bytes: Uint8Array): string {
  const mark = String(bytes.subarray(0, 2));
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[mark] ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Error(`${name} is not text in UTF-8. Save it as that, and try again.`);
  }
}

/** Whether a path stays inside the folder that it is unpacked into, on any system. */
export function isSafePath(path: string): boolean {
  return path.split("/").every((part) => !/^\.*$/.test(part) && !/[\\:<>"|?*\p{Cc}]/u.test(part));
}

export function isRulesOrData(path: string): boolean {
  return /\.(rules|ron)$/.test(path);
}

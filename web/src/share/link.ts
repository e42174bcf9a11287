// A link holds one file with all that it needs: `#link/1/SIZE/DATA`.
//
// 1 is the format. DATA is JSON of SIZE bytes, deflated and in base64url. A link in format 1 must open in every later
// release: see tests/compatibility/workbench.

import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import * as v from "valibot";
import type { Project } from "../engine/types";
import { isRulesOrData, isSafePath, KIB, MIB } from "./files";

const FORMAT = 1;
const LONGEST_LINK = 64 * KIB;
const LARGEST_CONTENT = MIB;

export interface Shared extends Project {
  /** The file to show. */
  open: string;
}

const SHARED = v.object({
  open: v.string(),
  files: v.record(v.pipe(v.string(), v.check(isSafePath), v.check(isRulesOrData)), v.string()),
  houseRules: v.array(v.string()),
});

/** What follows `#link/`. */
export function pack(shared: Shared): string {
  const json = strToU8(JSON.stringify(shared));
  const base64 = btoa(strFromU8(deflateSync(json, { level: 9 }), true));
  const packed = `${FORMAT}/${json.length}/${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
  if (json.length > LARGEST_CONTENT || packed.length > LONGEST_LINK) {
    throw new Error("This is too large for a link. Download your work from the library, and send that.");
  }
  return packed;
}

export function unpack(packed: string): Shared {
  const [format, size, data = ""] = packed.split("/");
  if (Number(format) > FORMAT) throw new Error("This link was made by a newer workbench. Open it in that one.");
  if (packed.length > LONGEST_LINK || Number(size) > LARGEST_CONTENT) {
    throw new Error("This link is too large: one may be 64 KiB long, and hold 1 MiB.");
  }
  try {
    const bytes = strToU8(atob(data.replaceAll("-", "+").replaceAll("_", "/")), true);
    // Nothing is unpacked past the size that the link states.
    const json = inflateSync(bytes, { out: new Uint8Array(Number(size)) });
    return v.parse(SHARED, JSON.parse(strFromU8(json)));
  } catch {
    throw new Error("This link is damaged, or was cut short on its way. Ask for it again.");
  }
}

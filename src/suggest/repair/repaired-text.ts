import { createTwoFilesPatch } from "diff";
import { bumpSize, meaningOf } from "../../diff/meaning.ts";
import { raise } from "../../diff/versions.ts";
import { SitespecError } from "../../model/diagnostic.ts";
import { quote } from "../../model/text.ts";
import { bumpSpecText } from "../../spec/edit.ts";
import { type LoadedSpec, requireEditable, requireSpec } from "../../spec/loaded-spec.ts";
import type { Spec } from "../../spec/spec.ts";
import { applyChanges, type RepairChange } from "./change.ts";
import { repairEntry } from "./earlier-layout.ts";
import { editSpec } from "./spec-edits.ts";

/** The text of the spec's file with the changes made, a new version, and its changelog line. */
export function repairedText(loaded: LoadedSpec, changes: RepairChange[]): string {
  const { spec, file } = requireEditable(loaded);
  const repaired = applyChanges(spec, changes);
  const parts = changes.map(({ repair }) => repair.part);
  const edited = editSpec(file, spec, repaired, changes, loaded.inherited);
  return bumpSpecText(edited, raise(spec.version, bumpSize(spec, repaired)), repairEntry(parts));
}

/** `written` is the spec as it loads from the new text. An edit inside a YAML anchor reaches every field that shares it. */
export function refuseSideEffects(loaded: LoadedSpec, changes: RepairChange[], written: Spec): void {
  if (meaningOf(written) === meaningOf(applyChanges(requireSpec(loaded), changes))) return;
  throw new SitespecError({
    code: "cannot-edit",
    message: `${quote(loaded.path)} shares rules through YAML aliases, so the repair cannot be written in one place`,
    help: `write the aliases out, or make the change by hand: ${changes.map(({ repair }) => repair.summary).join("; ")}`,
    file: loaded.path,
  });
}

/** For `git apply`. `bytes` are the file's own, which may start with a byte order mark that its text lacks. */
export function patchOf(loaded: LoadedSpec, bytes: Buffer | undefined, text: string): string {
  const mark = bytes?.toString("hex", 0, 3) === "efbbbf" ? "\ufeff" : "";
  const before = requireEditable(loaded).file.text;
  return createTwoFilesPatch(`a/${loaded.path}`, `b/${loaded.path}`, mark + before, mark + text).replace(/^=+\n/, "");
}
